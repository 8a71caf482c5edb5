/** The coins that one build may use: the backend's view, with our own live attempts laid over it. */
import { type Address, formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import { currentAttempt, type Execution, isLive, type Step } from "../../txflow/execution/execution.js";
import type { AttemptRef } from "../../txflow/execution/history.js";
import { type CoinHold, coinScopeOf, type Standing, standingOf } from "../../txflow/execution/holds.js";
import type { Context } from "./context.js";
import type { Lineage } from "./records.js";

/** Kinds of coin, from the safest. A build reaches for the next kind only if it lacks funds. */
export const TIERS = ["firm", "pending", "contested"] as const;
export type Tier = (typeof TIERS)[number];

export interface Coin {
  readonly utxo: Utxo;
  /** `pending` ties the new body to the fate of another. `contested` takes an input that another body names. */
  readonly tier: Tier;
  /** The live attempt that makes it. */
  readonly producer?: AttemptRef;
}

/** What our own attempts say of one address. Outputs are keyed as `<hash>#<index>`. */
interface Claims {
  /** Spent for good by that transaction, as far as this build is concerned. */
  readonly spent: Map<string, Hex>;
  /** In use by another run, which may yet let go. */
  readonly taken: Set<string>;
  readonly contested: Set<string>;
  /** Named by a later step. The value tells whether that is a step of another run. */
  readonly earmarked: Map<string, boolean>;
  readonly made: Coin[];
  /** Whether another run has coins here that will come free, or come back as change. */
  isContended: boolean;
}

export interface CoinSources {
  readonly execution: { readonly request: Pick<Execution["request"], "id" | "contention"> };
  readonly step: Pick<Step, "index">;
  /** What the step's live attempts spend. No reservation bars it from those. */
  readonly earlierInputs: ReadonlySet<string>;
  /** The outputs of the steps in `funding_from`. */
  readonly funding: readonly Utxo[];
}

export class Coins {
  readonly #claims = new Map<Address, Claims>();
  readonly #coins = new Map<Address, Coin[]>();
  readonly #standings = new Map<Hex, Standing>();
  readonly #owners = new Map<Hex, string>();
  readonly #isSound = new Map<Hex, boolean>();

  constructor(
    private readonly context: Context,
    private readonly lineage: Lineage,
    private readonly sources: CoinSources,
  ) {}

  /** The first address looked at where waiting for other runs could help. */
  get contendedAddress(): Address | undefined {
    return [...this.#coins.keys()].find((address) => this.#claims.get(address)?.isContended);
  }

  /** Whether any address looked at has a coin of this tier. */
  has(tier: Tier): boolean {
    return [...this.#coins.values()].some((coins) => coins.some((coin) => coin.tier === tier));
  }

  /** The run whose attempt had this hash, among those that were live when the coins were read. */
  ownerOf(txHash: Hex): string | undefined {
    return this.#owners.get(txHash);
  }

  async at(address: Address): Promise<readonly Coin[]> {
    const coins = this.#coins.get(address) ?? (await this.#read(address));
    this.#coins.set(address, coins);
    return coins;
  }

  /** For an output that a plan names, and that coin selection therefore had no say in. */
  async claimOn(utxo: Utxo): Promise<{ readonly spender?: Hex; readonly isTaken: boolean }> {
    const { spent, taken } = await this.#claimsAt(utxo.address);
    return { spender: spent.get(formatOutputRef(utxo)), isTaken: taken.has(formatOutputRef(utxo)) };
  }

  /** Those that the backend has unspent, and those that a sound attempt of ours is about to make. */
  async byRef(refs: readonly OutputRef[]): Promise<Utxo[]> {
    const { chain, records } = this.context;
    const utxos = [...(await chain.utxosByRef(refs))];
    const listed = new Set(utxos.map(formatOutputRef));
    for (const ref of refs.filter((wanted) => !listed.has(formatOutputRef(wanted)))) {
      const producer = await records.liveAttempt(ref.txHash);
      if (!producer || !(await this.#canBuildOn(producer)) || (await chain.spenderOf(ref))) continue;
      const utxo = (await records.body(producer)).transaction.outputs[ref.outputIndex];
      if (utxo) utxos.push(utxo);
    }
    return utxos;
  }

  async #read(address: Address): Promise<Coin[]> {
    const { chain } = this.context;
    // The store comes first: an attempt that settles between the two reads is then in one of them at least.
    const claims = await this.#claimsAt(address);
    const isFree = (key: string): boolean =>
      !claims.spent.has(key) && !claims.taken.has(key) && !claims.earmarked.has(key);
    const coins = new Map<string, Coin>();
    for (const utxo of await chain.utxosAt(address)) coins.set(formatOutputRef(utxo), { utxo, tier: "firm" });
    const listed = new Set(coins.keys());
    const funding = this.sources.funding.filter((utxo) => utxo.address === address);
    for (const coin of [...claims.made, ...funding.map((utxo): Coin => ({ utxo, tier: "firm" }))]) {
      const key = formatOutputRef(coin.utxo);
      const tier = listed.has(key) ? "firm" : coin.tier;
      // An output that is in a block but not listed is either ahead of the index or spent by someone else.
      const mayBeSpent = isFree(key) && !listed.has(key) && tier === "firm";
      if (!mayBeSpent || !(await chain.spenderOf(coin.utxo))) coins.set(key, { ...coins.get(key), ...coin, tier });
    }
    return [...coins]
      .filter(([key]) => isFree(key))
      .map(([key, coin]) => (claims.contested.has(key) ? { ...coin, tier: "contested" } : coin));
  }

  async #claimsAt(address: Address): Promise<Claims> {
    const known = this.#claims.get(address);
    if (known) return known;
    const { id, contention } = this.sources.execution.request;
    const sets = { taken: new Set<string>(), contested: new Set<string>() };
    const claims: Claims = { ...sets, spent: new Map(), earmarked: new Map(), made: [], isContended: false };
    const stored = await this.context.records.store.holds(coinScopeOf(address));
    const holds = stored.map(({ runId, data }) => ({ runId, ...(data as CoinHold) }));
    for (const hold of holds) if (hold.kind === "attempt") this.#standings.set(hold.attempt.txHash, hold.standing);
    for (const hold of holds) {
      if (hold.kind === "attempt") await this.#addAttempt(claims, address, hold.attempt, hold.standing);
      else if (hold.runId === id || contention !== "ALLOW") claims.earmarked.set(hold.outputRef, hold.runId !== id);
    }
    for (const [key, isOthers] of claims.earmarked) claims.isContended ||= isOthers && !claims.spent.has(key);
    this.#claims.set(address, claims);
    return claims;
  }

  async #addAttempt(claims: Claims, address: Address, ref: AttemptRef, standing: Standing): Promise<void> {
    const { execution, step, earlierInputs } = this.sources;
    const isOwnRun = ref.runId === execution.request.id;
    if (isOwnRun && ref.stepIndex === step.index) return;
    this.#owners.set(ref.txHash, ref.runId);
    const { inputs, collateral, outputs } = (await this.context.records.body(ref)).transaction;
    const here = (utxos: readonly Utxo[]): Utxo[] => utxos.filter((utxo) => utxo.address === address);
    const keys = here(inputs).map(formatOutputRef);
    if (standing === "submitted" || standing === "inBlock") {
      for (const key of keys) claims.spent.set(key, ref.txHash);
      const tier = standing === "inBlock" ? "firm" : "pending";
      if (await this.#canBuildOn(ref))
        claims.made.push(...here(outputs).map((utxo): Coin => ({ utxo, tier, producer: ref })));
      else claims.isContended = true;
    } else if (isOwnRun) {
      const found = await this.lineage.find(ref);
      const isCurrent = found && found.attempt === currentAttempt(found.step);
      for (const key of keys) {
        if (isCurrent) claims.spent.set(key, ref.txHash);
        else claims.contested.add(key);
      }
    } else if (standing === "stray" && (await this.context.chain.observe(ref.txHash)).kind === "absent") {
      for (const key of keys) claims.contested.add(key);
    } else if (standing === "stray") {
      for (const key of keys) claims.taken.add(key);
      claims.isContended = true;
    } else if (execution.request.contention !== "ALLOW") {
      const reserved = [...keys, ...here(collateral).map(formatOutputRef)];
      for (const key of reserved) if (!earlierInputs.has(key)) claims.taken.add(key);
      claims.isContended = true;
    }
  }

  /** Whether the attempt, and each that it descends from, is in a block or on its way to one. */
  async #canBuildOn(ref: AttemptRef): Promise<boolean> {
    let isSound = this.#isSound.get(ref.txHash);
    if (isSound !== undefined) return isSound;
    const standing = this.#standings.get(ref.txHash) ?? (await this.#standingOf(ref));
    isSound = standing === "inBlock" || standing === "submitted";
    if (standing === "submitted") {
      for (const parent of (await this.context.records.body(ref)).parents) isSound &&= await this.#canBuildOn(parent);
    }
    this.#isSound.set(ref.txHash, isSound);
    return isSound;
  }

  async #standingOf(ref: AttemptRef): Promise<Standing | undefined> {
    const found = await this.lineage.find(ref);
    if (!found) return undefined;
    const { execution, step, attempt } = found;
    if (isLive(attempt)) return standingOf(execution, step, attempt);
    return attempt.settlement === "INCLUDED" ? "inBlock" : undefined;
  }
}
