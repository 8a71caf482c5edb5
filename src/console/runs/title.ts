import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Family } from "./family.js";

export const batchTitleOf = (id: string): string => `Batch ${id.slice(id.lastIndexOf("-") + 1)}`;

export function titleOf({ run: { id, kind, name, detail }, isBatch }: Family): string {
  if (isBatch) return batchTitleOf(id);
  if (kind === RunKind.QUEUE) return `Queue of ${name}`;
  if (detail.case === "payout") return detail.value.name || "Payout";
  if (detail.case === "payment") return detail.value.receipt?.item?.id ?? name;
  return detail.case === "deposit" ? "Deposit" : name;
}
