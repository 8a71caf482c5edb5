import type { Amount } from "../../../gen/ts/sideflow/v1/chain_pb.js";
import type { Funds } from "../../../gen/ts/sideflow/v1/deposit_pb.js";

const LOVELACE_PER_ADA = 1_000_000n;
const SPANS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
] as const;

/** Always in one locale: an amount must not read as a thousand times more to the colleague who is sent a picture. */
export const digits = (value: number | bigint): string => value.toLocaleString("en-US");

export function count(value: number | bigint, noun: string): string {
  return `${digits(value)} ${noun}${BigInt(value) === 1n ? "" : "s"}`;
}

export function ada(lovelace: bigint): string {
  if (lovelace < 0n) return `−${ada(-lovelace)}`;
  const fraction = String(lovelace % LOVELACE_PER_ADA).padStart(6, "0");
  return `${digits(lovelace / LOVELACE_PER_ADA)}${`.${fraction}`.replace(/\.?0*$/, "")} ada`;
}

export function amountText({ unit, quantity }: Pick<Amount, "unit" | "quantity">): string {
  return unit === "lovelace" ? ada(quantity) : `${digits(quantity)} of ${unit}`;
}

export function fundsText(funds: Funds | undefined): string {
  const tokens = Object.entries(funds?.tokens ?? {}).map(([unit, quantity]) => ({ unit, quantity: BigInt(quantity) }));
  return [ada(funds?.lovelace ?? 0n), ...tokens.map(amountText)].join(", ");
}

export function span(ms: number): string {
  const [unit, unitMs] = SPANS.find(([, lengthMs]) => ms >= 2 * lengthMs) ?? ["s", 1_000];
  return `${digits(Math.floor(ms / unitMs))} ${unit}`;
}

export function relativeTime(fromNowMs: number): string {
  if (Math.abs(fromNowMs) < 2_000) return "just now";
  return fromNowMs < 0 ? `${span(-fromNowMs)} ago` : `in ${span(fromNowMs)}`;
}

/** `RECOVERY_REQUIRED` gives "Recovery required". A value newer than this page has no name. */
export function words(enumName = "UNKNOWN"): string {
  return enumName.charAt(0).toUpperCase() + enumName.slice(1).toLowerCase().replace(/[_-]/g, " ");
}

/** Shortens each hash and UUID in a text, where it would crowd out the words or the rest of an id. */
export function abridged(text: string): string {
  return text.replace(
    /[0-9a-f]{56,}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(?=[/)])/g,
    (id) => `${id.slice(0, 8)}…${id.slice(-6)}`,
  );
}
