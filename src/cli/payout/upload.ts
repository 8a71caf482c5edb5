/** Brings a list to a sidecar, and has it checked and sealed. */
import type { Payout } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { invariant } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { CallerFlags } from "../arguments.js";
import type { Sideflow } from "../client.js";
import { InvalidDocument } from "../show/diagnostics.js";
import type { List, RowProblem } from "./list.js";

export interface Upload {
  readonly file: string;
  readonly list: List;
  readonly caller: CallerFlags;
}

/** Every row is sent whatever the sidecar says of the first, so that one run lists all the bad ones. */
export async function sealList(
  { payouts }: Sideflow,
  payoutId: string,
  { file, list, caller }: Upload,
): Promise<Payout> {
  const problems = [...list.problems];
  for (let from = 0; from < list.rows.length; from += LIMITS.pageSize) {
    const rows = list.rows.slice(from, from + LIMITS.pageSize);
    const items = rows.map(({ id, address, amounts }) => ({ id, address, amounts: [...amounts] }));
    const added = await payouts.addPayoutItems({ payoutId, items, ...caller });
    problems.push(...added.problems.map(({ index, code, message }) => ({ row: rows[index]?.row ?? 0, code, message })));
  }
  if (problems.length > 0) throw badRows(file, problems);
  const itemCount = new Set(list.rows.map(({ id }) => id)).size;
  return payoutOf(await payouts.sealPayout({ payoutId, itemCount, ...caller }));
}

export function badRows(file: string, problems: readonly RowProblem[]): InvalidDocument {
  const diagnostics = problems
    .toSorted((a, b) => a.row - b.row)
    .map(({ row, code, message }) => ({
      code,
      severity: "error" as const,
      line: row,
      message: `Row ${row}: ${message}`,
    }));
  return new InvalidDocument({ path: file }, diagnostics);
}

export function payoutOf({ payout }: { readonly payout?: Payout }): Payout {
  invariant(payout, "the sidecar's reply has no payout");
  return payout;
}
