/** Takes in what callers give to payouts and queues. */
import { Refusal } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import { type Chunk, faultOf } from "../../payout/drafting.js";
import { type Item, normalize } from "../../payout/item.js";
import { normalizeReference } from "../../txflow/transaction/references.js";
import type { Context } from "../execution/context.js";

/** Amounts that are measured in one turn of the event loop. An item has from one to a thousand. */
const MEASURED_AT_ONCE = 100;

export async function measureItems(
  { chain, builder, runtime }: Context,
  items: readonly Item[],
): Promise<Chunk["candidates"]> {
  requireOnePage("items", items);
  const [{ network }, parameters] = await refusingIfUnanswered(Promise.all([chain.info(), chain.parameters()]));
  const candidates: Chunk["candidates"][number][] = [];
  let measured = 0;
  for (const written of items) {
    const item = normalize(written);
    const message = faultOf(item);
    const measure = message
      ? ({ kind: "invalid", message } as const)
      : await builder.measure(item, network, parameters);
    candidates.push({ item, measure });
    measured += written.amounts.length;
    if (measured < MEASURED_AT_ONCE) continue;
    measured = 0;
    await runtime.ports.giveWay();
  }
  return candidates;
}

export function normalPayer(fromRef: string): string {
  return normalizeReference(fromRef) ?? fromRef;
}

export function requireOnePage(what: string, list: readonly unknown[]): void {
  if (list.length <= LIMITS.pageSize) return;
  throw new Refusal(
    "invalid",
    "PAYOUT_REQUEST_INVALID",
    `The call has ${list.length} ${what}; the limit is ${LIMITS.pageSize}`,
  );
}
