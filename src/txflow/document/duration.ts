export const SECOND_MS = 1_000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS };
const WITH_UNIT = /^(\d+)(ms|s|m|h)$/;
const ISO = /^p(?=.)(?:(\d+)d)?(?:t(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)(?:[.,](\d{1,3})0*)?s)?)?$/;

/** Reads `500ms`, `90s`, `5m`, `2h`, or ISO-8601 from days down to milliseconds. */
export function parseDurationMs(written: string): number | undefined {
  const text = written.trim().toLowerCase();
  const durationMs = withUnitMs(text) ?? isoMs(text);
  return Number.isSafeInteger(durationMs) ? durationMs : undefined;
}

function withUnitMs(text: string): number | undefined {
  const [, count, unit = ""] = WITH_UNIT.exec(text) ?? [];
  const unitMs = UNIT_MS[unit];
  return unitMs && Number(count) * unitMs;
}

function isoMs(text: string): number | undefined {
  const match = ISO.exec(text);
  if (!match) return undefined;
  const [, days = 0, hours = 0, minutes = 0, seconds = 0, fraction = ""] = match;
  return +days * DAY_MS + +hours * HOUR_MS + +minutes * MINUTE_MS + +seconds * SECOND_MS + +fraction.padEnd(3, "0");
}

export function formatDuration(durationMs: number): string {
  if (durationMs % MINUTE_MS === 0) return `${durationMs / MINUTE_MS}m`;
  return durationMs % SECOND_MS === 0 ? `${durationMs / SECOND_MS}s` : `${durationMs}ms`;
}
