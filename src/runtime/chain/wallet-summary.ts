import { type Address, type Hex, LOVELACE, type Resource } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import type { Signal } from "../../core/signal.js";
import { balanceOf } from "../../payout/funds.js";
import type { Context } from "../execution/context.js";

export interface WalletSummary {
  readonly address: Address;
  readonly paymentKeyHashes: Hex[];
  readonly lovelace: bigint;
  readonly tokenCount: number;
}

/** Finds out what a reference stands for, and asks the backend what it holds. */
export async function summarizeWallet(context: Context, ref: string, signal: Signal): Promise<WalletSummary> {
  const { address, keys } = await describeWallet(context, ref, signal);
  const balance = balanceOf(await refusingIfUnanswered(context.chain.utxosAt(address)));
  return {
    address,
    paymentKeyHashes: keys.filter(({ scope }) => scope === "payment").map(({ keyHash }) => keyHash),
    lovelace: balance.get(LOVELACE) ?? 0n,
    tokenCount: [...balance.keys()].filter((unit) => unit !== LOVELACE).length,
  };
}

/** For a caller who is waiting, so an absent host is a refusal. */
export async function describeWallet(
  { runtime, wallets }: Context,
  ref: string,
  signal: Signal,
): Promise<Resource & { readonly address: Address }> {
  if (!wallets.canDescribe(ref)) {
    throw new Refusal(
      "unavailable",
      "WALLET_UNAVAILABLE",
      "No attached host offers it. Start the one that has its key",
    );
  }
  const answer = await refusingIfUnanswered(wallets.describe(ref, { id: runtime.ports.newId(), signal }));
  if (answer.kind === "unavailable") {
    throw new Refusal("unavailable", "WALLET_UNAVAILABLE", `Its host cannot describe it now: ${answer.reason}`);
  }
  if (answer.kind !== "described") throw new Refusal("invalid", "WALLET_REFUSED", `Its host refused: ${answer.reason}`);
  const { address, keys } = answer.resource;
  if (address === undefined) throw new Refusal("invalid", "WALLET_REFUSED", "Its host gives it no address");
  return { address, keys };
}
