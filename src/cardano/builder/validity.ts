import type { BuildRequest } from "../../core/ports/builder.js";
import { refuse } from "./build-error.js";
import type { Condition } from "./native-script.js";

export interface Validity {
  readonly fromSlot?: number;
  /** Always set: only expiry can prove that a transaction which was sent will never land. */
  readonly toSlot: number;
}

/** Written slots win. The others default to the widest interval inside every time lock that the transaction relies on. */
export function validityOf(
  { plan, tipSlot, defaultValidToSlot }: BuildRequest,
  conditions: readonly Condition[],
): Validity {
  const slots = (kind: "from" | "to"): number[] =>
    conditions.flatMap((condition) => (condition.kind === kind ? condition.slot : []));
  const starts = slots("from");
  const fromSlot = plan.validFromSlot ?? (starts.length > 0 ? Math.max(...starts) : undefined);
  const toSlot = plan.validToSlot ?? Math.min(defaultValidToSlot, ...slots("to"));
  if (toSlot <= tipSlot) refuse(`The transaction would expire at slot ${toSlot}, and the chain is at slot ${tipSlot}`);
  if (fromSlot !== undefined && fromSlot >= toSlot) {
    refuse(`The transaction would start at slot ${fromSlot} but expire at slot ${toSlot}; write a later valid_to_slot`);
  }
  return { fromSlot, toSlot };
}
