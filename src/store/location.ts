/** A SQLite store that is never written to disk. */
export const IN_MEMORY = ":memory:";

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:\/\//.test(location);
}
