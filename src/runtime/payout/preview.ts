/** Plays a whole payout through on a copy of the payer's coins, one batch at a time. */

import { type Amount, formatOutputRef, LOVELACE, type Utxo } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import type { Signal } from "../../core/signal.js";
import { balanceOf, shortfallOf } from "../../payout/funds.js";
import type { Packed } from "../../payout/packing.js";
import type { Tally } from "../../payout/payout.js";
import { callIdOf } from "../run-type.js";
import type { Context, PayoutRun } from "./context.js";
import { Packer } from "./packer.js";

/** More than the fees of any list. */
const LOAN_LOVELACE = 10n ** 12n;

export interface Preview extends Pick<Tally, "digest" | "itemCount" | "topUpLovelace"> {
  readonly transactionCount: number;
  readonly feeLovelace: bigint;
  readonly totals: readonly Amount[];
  readonly shortfall: readonly Amount[];
}

export async function preview(context: Context, run: PayoutRun, signal: Signal): Promise<Preview> {
  const { tally, terms } = run.state;
  const { digest, itemCount, topUpLovelace, totals } = tally;
  const packer = await Packer.open(context, run, {
    id: callIdOf(run.record.id, `preview-${context.ports.newId()}`),
    signal,
  });
  if (packer.kind !== "ready") {
    const [kind, code] =
      packer.kind === "refused"
        ? (["invalid", "PAYOUT_PAYER_REFUSED"] as const)
        : (["unavailable", "PAYOUT_PAYER_UNAVAILABLE"] as const);
    throw new Refusal(kind, code, `${terms.fromRef} cannot pay: ${packer.reason}`);
  }
  const own = (await context.batches.freeCoins(run.record.id, packer.address)).choices.at(-1) ?? [];
  const wallet = new PaperWallet(packer, own, totals);
  let [done, transactionCount, feeLovelace, overheadBytes] = [0, 0, 0n, 0];
  while (done < itemCount) {
    const packed = await wallet.pay(done, itemCount, overheadBytes);
    done += packed.itemCount;
    transactionCount++;
    feeLovelace += packed.transaction.feeLovelace;
    overheadBytes = packed.overheadBytes;
    // Other runs go on between batches.
    await context.ports.giveWay();
    signal.throwIfAborted();
  }
  const balance = balanceOf(own);
  const shortfall = wallet.hasBorrowed
    ? shortfallOf(balance, totals, feeLovelace + (await changeLovelace(context, packer, balance, totals)))
    : [];
  return { digest, itemCount, topUpLovelace, totals, transactionCount, feeLovelace, shortfall };
}

/** A payer who runs short is lent the rest, so that the figures cover the whole list all the same. */
class PaperWallet {
  hasBorrowed = false;

  constructor(
    private readonly packer: Packer,
    private coins: readonly Utxo[],
    private readonly totals: readonly Amount[],
  ) {}

  async pay(from: number, to: number, overheadBytes: number): Promise<Packed> {
    const packed = await this.packer.pack([[from, to]], overheadBytes, [this.coins]);
    if (packed.kind === "packed") {
      const { inputs, outputs } = packed.transaction;
      const spent = new Set(inputs.map(formatOutputRef));
      const returned = outputs.filter(({ address }) => address === this.packer.address);
      this.coins = [...this.coins.filter((coin) => !spent.has(formatOutputRef(coin))), ...returned];
      return packed;
    }
    if (packed.cause !== "insufficientFunds" || this.hasBorrowed)
      throw new Refusal("invalid", "PAYOUT_BUILD_FAILED", packed.message);
    const amounts = this.totals.map(({ unit, quantity }) => ({
      unit,
      quantity: quantity + (unit === LOVELACE ? LOAN_LOVELACE : 0n),
    }));
    this.coins = [...this.coins, { txHash: "0".repeat(64), outputIndex: 0, address: this.packer.address, amounts }];
    this.hasBorrowed = true;
    return this.pay(from, to, overheadBytes);
  }
}

/** The ada that has to stay with the tokens that the payer keeps. */
async function changeLovelace(
  { batches }: Context,
  { address, setting }: Packer,
  balance: ReadonlyMap<string, bigint>,
  totals: readonly Amount[],
): Promise<bigint> {
  const held = Array.from(balance, ([unit, quantity]) => ({ unit, quantity })).filter(({ unit }) => unit !== LOVELACE);
  const kept = shortfallOf(new Map(totals.map(({ unit, quantity }) => [unit, quantity])), held, 0n);
  if (kept.length === 0) return 0n;
  const parameters = { ...setting.parameters, maxValueBytes: Number.POSITIVE_INFINITY };
  const measure = await batches.builder.measure({ address, amounts: kept }, setting.network, parameters);
  return measure.kind === "measured" ? measure.minimumLovelace : 0n;
}
