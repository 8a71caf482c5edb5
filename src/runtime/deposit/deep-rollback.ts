/** What is done when the chain takes back blocks that were settled. */
import type { Hex } from "../../core/chain/values.js";
import { ChainError } from "../../core/ports/chain.js";
import { FOR_GOOD } from "../../core/run.js";
import type { Deposit } from "../../deposit/deposit.js";
import { type CreditNote, creditKeyBounds } from "../../deposit/holds.js";
import type { Runtime } from "../runtime.js";
import { tell } from "./context.js";
import type { SettledBlocks } from "./settled-blocks.js";

const PAGE = 1_000;

/** Tells each deposit that has a credit above `keptHeight` which of its blocks are gone. */
export async function takeBackCredits(
  runtime: Runtime,
  blocks: SettledBlocks,
  keptHeight: number,
  tipHeight: number,
): Promise<void> {
  for (const runId of await creditedAbove(runtime, keptHeight)) {
    const { credits = [] } = ((await runtime.ports.store.run(runId))?.head as Deposit | undefined) ?? {};
    const blockHashes = new Set<Hex>();
    for (const { hash, height } of credits.map(({ block }) => block)) {
      const block = height > tipHeight ? undefined : await blocks.at(height);
      if (!block && height <= tipHeight) throw new ChainError("network", `The backend has no block at ${height}`);
      if (block?.hash !== hash) blockHashes.add(hash);
    }
    if (blockHashes.size > 0) await tell(runtime, runId, { kind: "rolledBack", blockHashes });
  }
}

/** No index has credits by height. It would be written for each of them, and all but never read. */
async function creditedAbove({ ports: { store } }: Runtime, height: number): Promise<Set<string>> {
  const runIds = new Set<string>();
  const [first, before] = creditKeyBounds();
  for (let after: string | undefined = first; after !== undefined; ) {
    const holds = await store.holdsBetween(FOR_GOOD, after, before, PAGE);
    for (const { runId, data } of holds) if ((data as CreditNote).height > height) runIds.add(runId);
    after = holds[PAGE - 1]?.key;
  }
  return runIds;
}
