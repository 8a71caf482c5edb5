/** Ids, codes and counts only: host data and sensitive values never go into a log. */
export type LogFields = Readonly<Record<string, string | number | undefined>>;

export interface Log {
  info(message: string, fields?: LogFields): void;
  warn(message: string, fields?: LogFields): void;
  error(message: string, fields?: LogFields): void;
}
