/** Finds out who a payout's payer is and what it may spend, for packing a batch and for a preview. */
import type { Call, DescribeAnswer } from "../../core/ports/hosts.js";
import type { Signal } from "../../core/signal.js";
import { coinsUpTo, tiersToTry } from "../../ledger/coins.js";
import type { ItemList, SealedList } from "../../payout/list.js";
import { Packer } from "../../payout/packer.js";
import { type Payer, type Preview, previewOf } from "../../payout/preview.js";
import { WalletReader } from "../chain/wallet-reader.js";
import type { Context } from "../execution/context.js";
import { callIdOf } from "../run-type.js";

/** Gives nothing if the payer needs a host, and none offers it. */
export function describePayer({ wallets }: Context, fromRef: string, call: Call): Promise<DescribeAnswer> | undefined {
  return wallets.canDescribe(fromRef) ? wallets.describe(fromRef, call) : undefined;
}

export async function openPayer<List extends ItemList>(
  context: Context,
  list: List,
  answer: DescribeAnswer | undefined,
): Promise<Payer<List>> {
  if (answer?.kind !== "described") return answer ?? { kind: "unavailable", reason: "no attached host offers it" };
  const { address } = answer.resource;
  if (address === undefined) return { kind: "refused", reason: "it has no address" };
  const { runtime, chain, builder, bodies, access, settings } = context;
  const [{ network }, parameters, tip] = await Promise.all([chain.info(), chain.parameters(), chain.tip()]);
  const resources = new Map([[list.terms.fromRef, answer.resource]]);
  const { hasMarks } = access.reconciler;
  const packer = new Packer(builder, list, address, { network, parameters, tipSlot: tip.slot, resources, hasMarks });
  const ignoresReservations = settings.policy.spendingContention === "ALLOW";
  const spender = {
    runId: list.id,
    stepIndex: 0,
    ignoresReservations,
    earlierInputs: new Set<string>(),
    round: list.id,
  };
  const wallets = new WalletReader(runtime.ports.store, bodies, access, spender);
  const coins = await wallets.coinsAt(address);
  const choices = tiersToTry(coins).map((tier) => coinsUpTo(tier, coins));
  return { kind: "ready", packer, purse: { choices, isContended: wallets.contendedAddress !== undefined } };
}

export function givingWay({ runtime }: Context, signal: Signal): () => Promise<void> {
  return () => runtime.ports.giveWay().then(() => signal.throwIfAborted());
}

export async function preview(context: Context, list: SealedList, signal: Signal): Promise<Preview> {
  const { fromRef } = list.terms;
  const call = { id: callIdOf(list.id, `preview-${context.runtime.ports.newId()}`), signal };
  const payer = await openPayer(context, list, await describePayer(context, fromRef, call));
  return previewOf(fromRef, payer, givingWay(context, signal));
}
