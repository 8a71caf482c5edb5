/** Makes a step's new body exclude each of its earlier attempts that may still land. */
import { type Address, formatOutputRef, type Utxo } from "../../core/chain/values.js";
import type { BuiltTransaction } from "../../core/ports/builder.js";
import type { AttemptRef } from "../../txflow/execution/history.js";
import { conflicts, type Member, type Spends, spendsOf } from "../../txflow/execution/line.js";
import type { Coin, Coins } from "./coins.js";
import type { Lineage } from "./records.js";

export interface EarlierAttempt {
  readonly ref: AttemptRef;
  readonly transaction: BuiltTransaction;
}

/** Stands for the hash of the body that is yet to be built. */
const UNBUILT = "";

export class Exclusion {
  constructor(
    private readonly lineage: Lineage,
    private readonly earlier: readonly EarlierAttempt[],
  ) {}

  /** Coins to force on the builder. Where none is found, the inputs that the plan names may still do. */
  async coinsToSpend(coins: Coins, fundingAddresses: readonly Address[]): Promise<Utxo[]> {
    const chosen: Coin[] = [];
    for (const { ref, transaction } of this.earlier) {
      const rival = await this.#spends([], [ref]);
      if (!rival || (await this.#excludes(chosen, rival))) continue;
      for (const coin of await candidates(coins, fundingAddresses, transaction, rival)) {
        if (!(await this.#excludes([...chosen, coin], rival))) continue;
        chosen.push(coin);
        break;
      }
    }
    return chosen.map(({ utxo }) => utxo);
  }

  /** The check that counts, made on the body as it was built. */
  async isMetBy(transaction: BuiltTransaction, parents: readonly AttemptRef[]): Promise<boolean> {
    const others = this.earlier.filter(({ ref }) => ref.txHash !== transaction.hash);
    if (others.length === 0) return true;
    const line = await this.#spends([transaction], parents);
    if (!line) return false;
    for (const { ref } of others) {
      const rival = await this.#spends([], [ref]);
      if (rival && !conflicts(line, rival)) return false;
    }
    return true;
  }

  async #excludes(coins: readonly Coin[], rival: Spends): Promise<boolean> {
    const body = { hash: UNBUILT, inputs: coins.map(({ utxo }) => utxo) };
    const line = await this.#spends(
      [body],
      coins.flatMap(({ producer }) => producer ?? []),
    );
    return line !== undefined && conflicts(line, rival);
  }

  async #spends(bodies: readonly Member[], attempts: readonly AttemptRef[]): Promise<Spends | undefined> {
    return spendsOf([...bodies, ...(await this.lineage.line(attempts))]);
  }
}

/** Coins that the rival's line spends, the payers' first; then coins whose own line may conflict with it. */
async function candidates(
  coins: Coins,
  fundingAddresses: readonly Address[],
  earlier: BuiltTransaction,
  rival: Spends,
): Promise<Coin[]> {
  const shared: Coin[] = [];
  const descended: Coin[] = [];
  const ownInputs = new Set(earlier.inputs.map(formatOutputRef));
  for (const address of new Set([...fundingAddresses, ...earlier.inputs.map((input) => input.address)])) {
    const isFunding = fundingAddresses.includes(address);
    for (const coin of await coins.at(address)) {
      if ((isFunding ? rival : ownInputs).has(formatOutputRef(coin.utxo))) shared.push(coin);
      else if (isFunding && coin.producer) descended.push(coin);
    }
  }
  return [...shared, ...descended];
}
