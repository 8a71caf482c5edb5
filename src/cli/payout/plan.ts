/** Decides which of a list's rows a command pays, and under which key, so that none is paid twice unasked. */
import { ItemState, PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { Refusal } from "../../core/errors.js";
import { contentOf, listDigest } from "../../payout/item.js";
import { changeText, earlierLines } from "../show/earlier.js";
import { type Earlier, type Match, matchRows, payoutsOf } from "./earlier.js";
import type { Row } from "./list.js";
import { badRows } from "./upload.js";

export interface Wish {
  readonly file: string;
  readonly key?: string;
  readonly onlyNew?: boolean;
}

export interface Plan {
  readonly key: string;
  readonly rows: readonly Row[];
  /** The rows that are left to earlier payouts. */
  readonly skipped: readonly Match[];
  /** The payout that an earlier run of this very command made, if the lookup showed one. */
  readonly own?: Earlier["payout"];
}

/** A key alone says that all rows are to be paid, whatever was paid before. */
export function checksEarlier({ key, onlyNew }: Wish): boolean {
  return key === undefined || onlyNew === true;
}

export function planPayout(wish: Wish, rows: readonly Row[], earlier: readonly Earlier[]): Plan {
  const key = wish.key ?? listDigest(rows);
  if (wish.onlyNew) return planNewRows(wish, key, rows, earlier);
  const own = earlier.find(({ payout }) => payout.key === key && couldBe(payout, rows))?.payout;
  if (own?.phase !== PayoutPhase.EXECUTED) requireUnpaid(obstaclesTo(wish, rows, besides(own, earlier)));
  return { key, rows, skipped: [], own };
}

/** The matches that keep these rows from being paid. Without `--only-new`, a known address may get another payment. */
export function obstaclesTo({ onlyNew }: Wish, rows: readonly Row[], earlier: readonly Earlier[]): Match[] {
  return matchRows(rows, earlier).filter(({ kind }) => onlyNew || kind !== "related");
}

function requireUnpaid(obstacles: readonly Match[]): void {
  if (obstacles.length === 0) return;
  const advice =
    "Nothing was paid. To pay only the other rows, add --only-new. To pay every row again, give a new --key";
  throw new Refusal("conflict", "PAYOUT_ROWS_REPEATED", [...earlierLines(obstacles), advice].join(". "));
}

/** A sealed payout cannot grow, so rows that are added under a key that is taken go under `KEY+DIGEST`. */
function planNewRows(wish: Wish, key: string, all: readonly Row[], earlier: readonly Earlier[]): Plan {
  const payouts = payoutsOf(earlier).filter((payout) => payout.key === key || payout.key.startsWith(`${key}+`));
  const newestFirst = payouts.sort((a, b) => (a.payoutId < b.payoutId ? 1 : -1));
  const own = newestFirst.find((payout) => isRepeat(wish, payout, all, earlier));
  const skipped = matchRows(all, besides(own, earlier));
  const changed = skipped.filter(({ kind }) => kind !== "same");
  if (changed.length > 0) {
    const code = "PAYOUT_ROW_CHANGED";
    throw badRows(
      wish.file,
      changed.map((match) => ({ row: match.row.row, code, message: changeText(match) })),
    );
  }
  const rows = unmatched(all, skipped);
  const isTaken = payouts.some((payout) => payout.key === key);
  return { key: own?.key ?? (isTaken ? `${key}+${listDigest(rows)}` : key), rows, skipped, own };
}

/** Whether a payout has just the rows that would be new without it, so that this command attaches to it. */
function isRepeat({ key }: Wish, payout: Earlier["payout"], all: readonly Row[], earlier: readonly Earlier[]): boolean {
  const items = earlier.filter((one) => one.payout.payoutId === payout.payoutId);
  // With no key, the receipts of a payout that is over could be taken for new ones.
  if (key === undefined && items.every(({ state }) => state === ItemState.PAID)) return false;
  const rows = unmatched(all, matchRows(all, besides(payout, earlier)));
  const contents = new Set(rows.map(contentOf));
  return couldBe(payout, rows) && items.filter(({ item }) => contents.has(contentOf(item))).length === payout.itemCount;
}

/** A draft may have been cut off before it had all of the rows. */
function couldBe({ phase, itemCount }: Earlier["payout"], rows: readonly Row[]): boolean {
  return phase === PayoutPhase.DRAFT || itemCount === rows.length;
}

function besides(own: Earlier["payout"] | undefined, earlier: readonly Earlier[]): Earlier[] {
  return earlier.filter(({ payout }) => payout.payoutId !== own?.payoutId);
}

function unmatched(rows: readonly Row[], matches: readonly Match[]): Row[] {
  const matched = new Set(matches.map(({ row }) => row));
  return rows.filter((row) => !matched.has(row));
}
