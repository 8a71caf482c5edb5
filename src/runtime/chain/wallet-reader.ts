import type { StoredBody } from "../../core/chain/body.js";
import { type Address, formatOutputRef, type Hex, type OutputRef, type Utxo } from "../../core/chain/values.js";
import type { Chain } from "../../core/ports/chain.js";
import type { Store } from "../../core/ports/store.js";
import { type Body, isLive, soundnessIn } from "../../ledger/body.js";
import { type Coin, freeCoins, mayBeSpentElsewhere } from "../../ledger/coins.js";
import { type AddressFacts, type Commitments, commitmentsAt, type Spender } from "../../ledger/commitments.js";
import { coinScopeOf, readCoinHolds } from "../../txflow/execution/holds.js";
import type { Reconciler } from "../restore/reconciler.js";
import type { BodyReader } from "./body-reader.js";
import type { Follower } from "./follower.js";
import type { ShallowCoins } from "./shallow-coins.js";

/** Everything through which the runtime knows the chain. */
export interface ChainAccess {
  readonly chain: Chain;
  readonly follower: Follower;
  readonly shallowCoins: ShallowCoins;
  readonly reconciler: Reconciler;
}

/** Gathers, for one build, the facts from which the ledger says what may be spent. Each address is read once. */
export class WalletReader {
  readonly bodies = new Map<Hex, Body>();
  readonly commitments = new Map<Address, Commitments>();
  readonly #coins = new Map<Address, Coin[]>();

  constructor(
    private readonly store: Store,
    private readonly reader: BodyReader,
    private readonly access: ChainAccess,
    private readonly spender: Spender,
    /** The outputs of the steps in `funding_from`. */
    private readonly funding: readonly Utxo[] = [],
  ) {}

  /** The coins at every address that has been read. */
  get coins(): Coin[] {
    return [...this.#coins.values()].flat();
  }

  /** The first address that has been read at which waiting for other runs could help. */
  get contendedAddress(): Address | undefined {
    return [...this.#coins.keys()].find((address) => this.commitments.get(address)?.isContended);
  }

  async coinsAt(address: Address): Promise<readonly Coin[]> {
    if (!this.#coins.has(address)) this.#coins.set(address, await this.#readCoins(address));
    return this.#coins.get(address) ?? [];
  }

  /** For an address whose outputs a plan names. It may have a great many others, so they are not listed. */
  async readCommitmentsAt(address: Address): Promise<void> {
    if (!this.commitments.has(address)) this.#commit(await this.#factsAt(address));
  }

  /** Those that the backend has unspent, and those that a sound body of ours makes. */
  async byRef(refs: readonly OutputRef[]): Promise<Utxo[]> {
    const { chain } = this.access;
    const utxos = [...(await chain.utxosByRef(refs))];
    const listed = new Set(utxos.map(formatOutputRef));
    const unlisted = refs.filter((ref) => !listed.has(formatOutputRef(ref)));
    await this.reader.addByHash(
      this.bodies,
      unlisted.map(({ txHash }) => txHash),
    );
    for (const ref of unlisted) {
      const utxo = this.bodies.get(ref.txHash)?.transaction.outputs[ref.outputIndex];
      if (utxo && soundnessIn(this.bodies)(ref.txHash) && !(await chain.spenderOf(ref))) utxos.push(utxo);
    }
    return utxos;
  }

  /** Our settled bodies that spend any of these outputs. If the backend still lists one, its index is behind. */
  async settledSpenders(utxos: readonly OutputRef[]): Promise<Body[]> {
    const found = utxos.length === 0 ? [] : await this.store.settledSpenders(utxos.map(formatOutputRef));
    const standing: StoredBody[] = [];
    for (const body of found) if (await this.#stillStands(body)) standing.push(body);
    await this.reader.add(this.bodies, standing);
    return standing.flatMap(({ hash }) => this.bodies.get(hash) ?? []);
  }

  /** The index may list a spent output because the spender is gone, in a deep rollback or with a test network's reset. */
  async #stillStands({ hash, fate }: StoredBody): Promise<boolean> {
    if (fate?.kind !== "included") return false;
    this.access.chain.remember?.(fate.block);
    const [block] = await this.access.chain.readBlocks(fate.height, 1, []);
    if (block) return block.hash === fate.block.hash;
    // The backend's chain is shorter than ours. The follower decides whether it is behind or has been rolled back.
    await this.access.follower.poll();
    return (await this.store.bodies([hash]))[0]?.fate !== undefined;
  }

  async #readCoins(address: Address): Promise<Coin[]> {
    const { chain, shallowCoins } = this.access;
    // The store comes first: a body that settles between the two reads is then in one of them at least.
    let facts = await this.#factsAt(address);
    const listed = await chain.utxosAt(address);
    const shallow = await shallowCoins.among(
      address,
      listed.map(({ txHash }) => txHash),
    );
    const sources = { listed, shallow, funding: this.funding.filter((utxo) => utxo.address === address) };
    // A lagging index still lists coins that our settled bodies spent. Each is replaced by that body's change, and then
    // the same is asked of the change.
    for (const asked = new Set<Utxo>(); ; ) {
      const coins = freeCoins(this.#commit(facts), sources);
      const unasked = coins.map(({ utxo }) => utxo).filter((utxo) => !asked.has(utxo));
      for (const utxo of unasked) asked.add(utxo);
      const spenders = await this.settledSpenders(unasked);
      if (spenders.length === 0) return this.#withoutSpent(coins);
      facts = { ...facts, bodyHashes: [...facts.bodyHashes, ...spenders.map(({ hash }) => hash)] };
    }
  }

  async #withoutSpent(coins: readonly Coin[]): Promise<Coin[]> {
    const unspent: Coin[] = [];
    for (const coin of coins)
      if (!mayBeSpentElsewhere(coin) || !(await this.access.chain.spenderOf(coin.utxo))) unspent.push(coin);
    return unspent;
  }

  async #factsAt(address: Address): Promise<AddressFacts> {
    const { bodyHashes, earmarks } = readCoinHolds(await this.store.holds(coinScopeOf(address)));
    await this.reader.addByHash(this.bodies, bodyHashes);
    const absent = new Set<Hex>();
    for (const body of bodyHashes.flatMap((hash) => this.bodies.get(hash) ?? [])) {
      const isStray = isLive(body) && body.standing === "stray";
      if (isStray && (await this.access.chain.observe(body.hash)).kind === "absent") absent.add(body.hash);
    }
    return { address, bodyHashes, earmarks, absent };
  }

  #commit(facts: AddressFacts): Commitments {
    const commitments = commitmentsAt(facts, this.bodies, this.spender);
    this.commitments.set(facts.address, commitments);
    return commitments;
  }
}
