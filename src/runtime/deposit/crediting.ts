/** Offers settled outputs to the deposits that watch their addresses. A repeat credits nothing twice. */
import { formatOutputRef, type Hex, type Utxo } from "../../core/chain/values.js";
import { groupBy } from "../../core/group-by.js";
import { ChainError } from "../../core/ports/chain.js";
import { FOR_GOOD } from "../../core/run.js";
import { creditKey, SCOPES, type Watcher, watcherOf } from "../../deposit/holds.js";
import { type Arrival, inOrderOfClaim, isChange, isOwnChange, matches, mayBeChange } from "../../deposit/matching.js";
import type { Context } from "../execution/context.js";
import { inBatches, tell } from "./context.js";

type ChangeTest = (arrival: Arrival) => Promise<boolean>;

export async function credit(context: Context, arrivals: readonly Arrival[]): Promise<void> {
  const byAddress = groupBy(arrivals, ({ address }) => address);
  const holds = await context.runtime.ports.store.holdsOn(SCOPES.watching, [...byAddress.keys()]);
  const isChangeOf = changeTest(context);
  await inBatches([...groupBy(holds.map(watcherOf), ({ address }) => address)], ([address, watchers]) =>
    offer(context, byAddress.get(address) ?? [], watchers, isChangeOf),
  );
}

async function offer(
  { runtime }: Context,
  arrivals: readonly Arrival[],
  watchers: readonly Watcher[],
  isChangeOf: ChangeTest,
): Promise<void> {
  const holds = await runtime.ports.store.holdsOn(FOR_GOOD, arrivals.map(creditKey));
  const holders = new Map(holds.map(({ key, runId }) => [key, runId]));
  const keyed = arrivals.map((arrival) => ({ arrival, key: creditKey(arrival) }));
  for (const watcher of inOrderOfClaim(watchers)) {
    const { runId } = watcher;
    const offered: Arrival[] = [];
    // A run is offered its own outputs again, since one that was rolled back may have landed anew.
    for (const { arrival, key } of keyed)
      if ((holders.get(key) ?? runId) === runId && matches(watcher, arrival) && !(await isChangeOf(arrival)))
        offered.push(arrival);
    if (offered.length === 0) continue;
    const deposit = await tell(runtime, runId, { kind: "offered", arrivals: offered });
    for (const taken of deposit?.credits ?? []) holders.set(creditKey(taken), runId);
  }
}

/** It looks at each transaction once, however many of its outputs are watched. */
function changeTest(context: Context): ChangeTest {
  const tests = new Map<Hex, Promise<ChangeTest>>();
  async function testFor({ transaction }: Arrival): Promise<ChangeTest> {
    const [body] = await context.runtime.ports.store.bodies([transaction.hash]);
    const built = body && (await context.bodies.unlessDeleted(body));
    if (built) return async (arrival) => isOwnChange(arrival, built);
    let spent: Promise<Utxo[]> | undefined;
    return async (arrival) => {
      if (!mayBeChange(arrival)) return false;
      spent ??= spentBy(context, arrival);
      return isChange(arrival, await spent);
    };
  }
  return async (arrival) => {
    const test = tests.get(arrival.txHash) ?? testFor(arrival);
    tests.set(arrival.txHash, test);
    return (await test)(arrival);
  };
}

async function spentBy({ chain: { history } }: Context, { transaction }: Arrival): Promise<Utxo[]> {
  const { hash, spent } = transaction;
  // An index that lacks the transaction names no inputs, and its change would then pass for a deposit.
  if ((await history?.cbor(hash)) === undefined)
    throw new ChainError("network", `The backend's index has yet to take in the transaction ${hash}`);
  const refs = new Set(spent.map(formatOutputRef));
  return ((await history?.inputs(hash)) ?? []).filter((input) => refs.has(formatOutputRef(input)));
}
