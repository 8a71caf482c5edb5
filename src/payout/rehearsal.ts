/** Plays a payout through on a copy of the payer's coins, to learn what it costs and what the payer lacks. */

import { quantityOf, sumOf } from "../core/chain/amounts.js";
import { type Amount, formatOutputRef, LOVELACE, type Utxo } from "../core/chain/values.js";
import { LIMITS } from "../core/limits.js";
import type { BuildFailure } from "../core/ports/builder.js";
import { first, pagesOf, type Ranges, without } from "../core/ranges.js";
import { balanceOf, shortfallOf } from "./funds.js";
import { paymentOf } from "./item.js";
import type { Packer } from "./packer.js";

/** What spending one more output adds to a transaction: a hash, an index and their heads. */
const INPUT_BYTES = 38n;
/** More than the fees of any list. */
const LOAN_LOVELACE = 10n ** 12n;
/** The least by which a deposit that proves too small is raised. It doubles each time, so few tries are needed. */
const FIRST_RAISE_LOVELACE = 1_000n;

export interface Cost {
  readonly kind: "cost";
  readonly transactionCount: number;
  readonly feeLovelace: bigint;
  /** What the payer must be sent, in one output, before it can pay. */
  readonly shortfall: readonly Amount[];
}

/** One run through the items, in which a payer who runs short is lent the rest so that the figures cover them all. */
interface Play extends Omit<Cost, "kind" | "shortfall"> {
  readonly kind: "played";
  readonly hasBorrowed: boolean;
  readonly coinsLeft: readonly Utxo[];
}

export class Rehearsal {
  readonly #balance: ReadonlyMap<string, bigint>;

  constructor(
    private readonly packer: Packer,
    private readonly coins: readonly Utxo[],
    /** Lets other work go on, and throws if the answer is no longer wanted. */
    private readonly giveWay: () => Promise<void>,
  ) {
    this.#balance = balanceOf(coins);
  }

  /** Whether the payer has what the whole list's recipients get, fees aside. */
  coversTotals(): boolean {
    return shortfallOf(this.#balance, this.packer.list.tally.totals, 0n).length === 0;
  }

  /** Whether the payer has so much more than the whole list takes that there is no need to play it through. */
  async hasPlenty(): Promise<boolean> {
    const { totals, outputBytes } = this.packer.list.tally;
    const { maxTxBytes, feeFixedLovelace, feePerByteLovelace } = this.packer.setting.parameters;
    const transactions = (BigInt(outputBytes) + INPUT_BYTES * BigInt(this.coins.length)) / BigInt(maxTxBytes) + 1n;
    const fullFees = transactions * (feeFixedLovelace + BigInt(maxTxBytes) * feePerByteLovelace);
    const change = await this.#minimumFor(this.#tokensKept([]));
    return shortfallOf(this.#balance, totals, 4n * (fullFees + change)).length === 0;
  }

  /**
   * A shortfall cannot be worked out by sums alone, since the deposit that makes it good changes the transactions and
   * their fees. So the items are played again with that deposit, and it is raised until nothing has to be borrowed.
   */
  async costOf(items: Ranges): Promise<Cost | BuildFailure> {
    const totals = await this.#totalsOf(items);
    const tokens = shortfallOf(this.#balance, totals, 0n).filter(({ unit }) => unit !== LOVELACE);
    const kept = this.#tokensKept(totals);
    const changeLovelace = kept.length > 0 ? await this.#minimumFor(kept) : 0n;
    const owedLovelace = quantityOf(totals, LOVELACE) + changeLovelace - (this.#balance.get(LOVELACE) ?? 0n);
    const loan = [{ unit: LOVELACE, quantity: quantityOf(totals, LOVELACE) + LOAN_LOVELACE }];
    const leastLovelace = await this.#minimumFor(tokens);
    let shortfall: Amount[] = [];
    let play = await this.#play(this.packer, items, [], [...loan, ...tokens]);
    for (let raise = FIRST_RAISE_LOVELACE; play.kind === "played" && play.hasBorrowed; raise *= 2n) {
      // The loan spared the smallest coins, which a payer with just enough has to spend too.
      const spared = BigInt(play.coinsLeft.length) * INPUT_BYTES * this.packer.setting.parameters.feePerByteLovelace;
      const guesses = [
        owedLovelace + play.feeLovelace + spared,
        quantityOf(shortfall, LOVELACE) + raise,
        leastLovelace,
      ];
      shortfall = [{ unit: LOVELACE, quantity: guesses.reduce((a, b) => (a > b ? a : b)) }, ...tokens];
      play = await this.#playWithDeposit(items, this.#coinOf("1", shortfall), loan);
    }
    if (play.kind === "failed") return play;
    return { kind: "cost", transactionCount: play.transactionCount, feeLovelace: play.feeLovelace, shortfall };
  }

  /** A deposit is one coin among the others once it is settled, and the last resort until then. Both must work. */
  async #playWithDeposit(items: Ranges, deposit: Utxo, loan: readonly Amount[]): Promise<Play | BuildFailure> {
    const packer = this.packer.withHighestFees();
    const settled = await this.#play(packer, items, [], loan, [...this.coins, deposit]);
    if (settled.kind === "failed" || settled.hasBorrowed) return settled;
    return this.#play(packer, items, [deposit], loan);
  }

  async #play(
    packer: Packer,
    items: Ranges,
    lastResort: readonly Utxo[],
    loan: readonly Amount[],
    startingCoins: readonly Utxo[] = this.coins,
  ): Promise<Play | BuildFailure> {
    let [left, coins, reserve] = [items, startingCoins, lastResort];
    let [transactionCount, feeLovelace, overheadBytes, hasBorrowed] = [0, 0n, 0, false];
    while (left.length > 0) {
      const packed = await packer.pack(
        left,
        overheadBytes,
        reserve.length > 0 ? [coins, [...coins, ...reserve]] : [coins],
      );
      if (packed.kind === "failed") {
        if (packed.cause !== "insufficientFunds" || hasBorrowed) return packed;
        coins = [...coins, this.#coinOf("0", loan)];
        hasBorrowed = true;
        continue;
      }
      const { inputs, outputs } = packed.transaction;
      const spent = new Set(inputs.map(formatOutputRef));
      const isUnspent = (coin: Utxo): boolean => !spent.has(formatOutputRef(coin));
      coins = [...coins.filter(isUnspent), ...outputs.filter(({ address }) => address === packer.address)];
      reserve = reserve.filter(isUnspent);
      left = without(left, first(left, packed.itemCount));
      transactionCount++;
      feeLovelace += packed.transaction.feeLovelace;
      overheadBytes = packed.overheadBytes;
      await this.giveWay();
    }
    return { kind: "played", transactionCount, feeLovelace, hasBorrowed, coinsLeft: coins };
  }

  async #totalsOf(items: Ranges): Promise<Amount[]> {
    let totals: Amount[] = [];
    for (const page of pagesOf(items, LIMITS.pageSize)) {
      totals = sumOf([...totals, ...(await this.packer.list.read(page)).flatMap((item) => paymentOf(item).amounts)]);
      await this.giveWay();
    }
    return totals;
  }

  /** The tokens that the payer still has after paying `totals`. */
  #tokensKept(totals: readonly Amount[]): Amount[] {
    const held = Array.from(this.#balance, ([unit, quantity]) => ({ unit, quantity }));
    const paid = new Map(totals.map(({ unit, quantity }) => [unit, quantity]));
    return shortfallOf(paid, held, 0n).filter(({ unit }) => unit !== LOVELACE);
  }

  /** The ada that an output of the payer must hold beside these tokens. */
  async #minimumFor(tokens: readonly Amount[]): Promise<bigint> {
    const { address, setting } = this.packer;
    const parameters = { ...setting.parameters, maxValueBytes: Number.POSITIVE_INFINITY };
    const measure = await this.packer.builder.measure({ address, amounts: tokens }, setting.network, parameters);
    return measure.kind === "measured" ? measure.minimumLovelace : 0n;
  }

  #coinOf(hashDigit: string, amounts: readonly Amount[]): Utxo {
    return { txHash: hashDigit.repeat(64), outputIndex: 0, address: this.packer.address, amounts };
  }
}
