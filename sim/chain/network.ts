import { type Address, formatOutputRef, type Hex, LOVELACE, type Utxo } from "../../src/core/chain/values.js";
import { invariant } from "../../src/core/errors.js";
import { jsonObject } from "../../src/core/json/value.js";
import type {
  BuildOutcome,
  BuildRequest,
  BuiltTransaction,
  LedgerView,
  TransactionBuilder,
} from "../../src/core/ports/builder.js";
import { DEVNET_PARAMETERS } from "../../src/devnet/parameters.js";
import type { Fact } from "../world/facts.js";
import type { World } from "../world/world.js";
import { type Account, CUSTOMER, type Ledger, PAYERS } from "./ledger.js";
import { MESSAGE_LABEL } from "./model-builder.js";

export const ADA = 1_000_000n;

/** The rest of the world: it makes blocks, forks, and holds on to every signed transaction that it comes across. */
export class Network {
  /** The ledger's builder. It keeps what it builds, which spares the simulator a decoder of transactions. */
  readonly builder: TransactionBuilder;
  readonly #built = new Map<Hex, { readonly transaction: BuiltTransaction; readonly builtMs: number }>();
  /** The outputs that some revealed body spends. A rival prefers them. */
  readonly #wanted = new Set<string>();
  readonly #revealed = new Set<Hex>();
  readonly #overheard = new Set<Hex>();
  /** No fork goes below this block, which has had the settlement depth on top of it. */
  #settledHeight = 0;
  #emptyBlocksLeft = 0;

  constructor(
    private readonly world: World,
    readonly ledger: Ledger,
    private readonly settlementDepth: number,
    /** Whether the backend's index can say which transaction spent an output. */
    readonly namesSpenders: boolean,
    readonly givesHistories: boolean,
    /** Whether a backend that gives histories also gives a block's transactions. */
    readonly givesWholeBlocks: boolean,
  ) {
    const build = async (request: BuildRequest): Promise<BuildOutcome> => {
      const outcome = await ledger.builder.build(request);
      if (outcome.kind !== "built") return outcome;
      const { transaction } = outcome;
      this.#built.set(transaction.hash, { transaction, builtMs: world.clock.nowMs() });
      return outcome;
    };
    this.builder = {
      build,
      check: (...parameters) => ledger.builder.check(...parameters),
      measure: (...parameters) => ledger.builder.measure(...parameters),
      verify: (...parameters) => ledger.builder.verify(...parameters),
      addressOf: (...parameters) => ledger.builder.addressOf(...parameters),
      assemble: (...parameters) => ledger.builder.assemble(...parameters),
      metadatumOfMark: (txCbor) => ledger.builder.metadatumOfMark(txCbor),
      describeSigned: (...parameters) => ledger.builder.describeSigned(...parameters),
      readLanded: (txCbor) => ledger.builder.readLanded(txCbor),
      hashOf: (txCbor) => ledger.builder.hashOf(txCbor),
    };
  }

  /** Tells the checkers what a signer can read in the body that it was shown. */
  reveal(hash: Hex, step?: Fact<"body">["step"], memo?: string): void {
    const built = this.#built.get(hash);
    invariant(built, `nobody has built ${hash}`);
    const { transaction, builtMs } = built;
    const { outputs, validToSlot } = transaction;
    this.#revealed.add(hash);
    // In a round, a body may be shown before the one whose change it spends.
    for (const { txHash } of transaction.inputs)
      if (this.#built.has(txHash) && !this.#revealed.has(txHash)) this.reveal(txHash);
    const inputs = transaction.inputs.map(formatOutputRef);
    for (const input of inputs) this.#wanted.add(input);
    this.world.see({
      kind: "body",
      hash,
      memo,
      inputs,
      spent: transaction.inputs,
      outputs,
      validToSlot,
      builtMs,
      step,
    });
  }

  overhear(signedCbor: Hex): void {
    this.#overheard.add(signedCbor);
  }

  /** Pays each amount in an output of its own, from a new coin. The transaction is as easily lost as any of ours. */
  async payAsCustomer(address: Address, lovelaces: readonly bigint[], memo: string | undefined): Promise<void> {
    const { ledger } = this;
    ledger.fund(CUSTOMER.address, 100n * ADA);
    const coin = ledger
      .utxosAt(CUSTOMER.address)
      .findLast(({ amounts }) => amounts[0]?.quantity === 100n * ADA) as Utxo;
    const labels = jsonObject({ [MESSAGE_LABEL]: jsonObject({ msg: memo === undefined ? [] : [memo] }) });
    const intents = [
      ...lovelaces.map((lovelace) => paymentTo(address, lovelace)),
      { type: "metadata", metadata: { labels } } as const,
    ];
    const signed = await this.#sign(CUSTOMER, coin, intents, memo);
    if (!signed) throw new Error("The customer could not pay");
    this.overhear(signed);
    await ledger.chain.submit(signed);
  }

  /** Runs for as long as the world does. */
  async makeBlocks(): Promise<void> {
    const { world, ledger } = this;
    for (;;) {
      await world.sleep(500, 3_500);
      if (world.isCalm) ledger.lagIndex(0);
      else if (this.#overheard.size > 0) await this.#misbehave();
      this.#makeBlock();
    }
  }

  /** Gives everything that was ever signed a last chance to land. */
  async sendEverythingAgain(): Promise<void> {
    await this.#sendAgain(1);
    this.#makeBlock();
  }

  /** Makes the blocks after which no fork can change what has happened so far, as a real chain does in a few hours. */
  settleAll(): void {
    for (let made = 0; made <= this.settlementDepth; made++) this.#makeBlock();
  }

  #makeBlock(): void {
    this.ledger.makeBlock(this.#emptyBlocksLeft-- > 0 && !this.world.isCalm);
    this.#settledHeight = Math.max(this.#settledHeight, this.ledger.height - this.settlementDepth);
    this.#announce();
  }

  #announce(): void {
    const { ledger } = this;
    const settledHeight = Math.max(0, ledger.height - this.settlementDepth);
    const [tip, settledSlot] = [ledger.blockAt(ledger.height), ledger.blockAt(settledHeight).slot];
    this.world.see({ kind: "chain", tip, settledHeight, settledSlot, transactions: ledger.transactions() });
  }

  async #misbehave(): Promise<void> {
    const { ledger } = this;
    const { faults, random } = this.world;
    if (faults.strikes("new coin arrives")) ledger.fund(random.pick(PAYERS).address, 50n * ADA);
    if (faults.strikes("index lags")) ledger.lagIndex(random.between(0, this.settlementDepth + 1));
    if (faults.strikes("index falls far behind")) ledger.lagIndex(this.settlementDepth + random.between(2, 14));
    if (faults.strikes("blocks leave transactions out")) this.#emptyBlocksLeft = random.between(1, 4);
    if (ledger.waiting().length > 0 && faults.strikes("mempool drops its transactions")) this.#emptyMempool();
    if (ledger.height > this.#settledHeight && faults.strikes("rollback")) await this.#fork();
    if (faults.strikes("rival spend")) await this.#spendAsRival();
    if (faults.strikes("transaction returns")) {
      if (random.chance(0.5)) this.#emptyMempool();
      await this.#sendAgain(0.7);
    }
  }

  async #fork(): Promise<void> {
    const { ledger, world } = this;
    const depth = world.random.between(1, ledger.height - this.#settledHeight);
    ledger.rollback(depth, world.random.pick(["mempool", "drop", "drop"]));
    this.#announce();
    // A backend shows the shorter chain while it switches.
    if (world.random.chance(0.2)) await world.sleep(1, 2_000);
    if (ledger.backdate && world.faults.strikes("fork with earlier slots")) {
      ledger.backdate();
      this.#emptyBlocksLeft = 0;
      await this.#sendAgain(0.7);
    }
    if (world.faults.strikes("fork with a rival")) await this.#spendAsRival();
    for (let made = 0; made < depth; made++) this.#makeBlock();
  }

  #emptyMempool(): void {
    this.ledger.drop(this.ledger.waiting().map(({ hash }) => hash));
  }

  async #sendAgain(share: number): Promise<void> {
    for (const cbor of [...this.#overheard]) if (this.world.random.chance(share)) await this.ledger.chain.submit(cbor);
  }

  /** Another wallet with the payer's key spends one of its coins, and gets in ahead of whatever else spends it. */
  async #spendAsRival(): Promise<void> {
    const { ledger } = this;
    const { random } = this.world;
    const coins = PAYERS.flatMap((payer) => ledger.utxosAt(payer.address).map((coin) => ({ payer, coin })));
    const wanted = coins.filter(({ coin }) => this.#wanted.has(formatOutputRef(coin)));
    const choice = random.pickAny(wanted.length > 0 && random.chance(0.8) ? wanted : coins);
    if (!choice) return;
    const { payer, coin } = choice;
    const signed = await this.#sign(payer, coin, [paymentTo(payer.address, 2n * ADA)]);
    if (!signed) return;
    const losers = ledger.waiting().filter(({ inputs }) => inputs.map(formatOutputRef).includes(formatOutputRef(coin)));
    ledger.drop(losers.map((loser) => loser.hash));
    await ledger.chain.submit(signed);
  }

  /** Builds and signs a transaction that spends one coin, as a wallet other than Sideflow does. */
  async #sign(payer: Account, coin: Utxo, intents: Intents, memo?: string): Promise<Hex | undefined> {
    const { ledger } = this;
    const outcome = await this.builder.build(outsideRequest(payer, coin, intents, ledger.blockAt(ledger.height).slot));
    if (outcome.kind !== "built") return undefined;
    const { hash, unsignedCbor, requiredKeyHashes } = outcome.transaction;
    const assembly = await ledger.builder.assemble(unsignedCbor, [ledger.witness(payer.ref, hash)], requiredKeyHashes);
    if (assembly.kind !== "signed") throw new Error(`${payer.ref} could not sign: ${assembly.message}`);
    this.reveal(hash, undefined, memo);
    return assembly.signedCbor;
  }
}

type Intents = BuildRequest["plan"]["intents"];

function paymentTo(address: Address, quantity: bigint): Intents[number] {
  return { type: "payment", address, amounts: [{ unit: LOVELACE, quantity }] };
}

function outsideRequest(payer: Account, coin: Utxo, intents: Intents, tipSlot: number): BuildRequest {
  const { ref } = payer;
  return {
    plan: {
      sender: { ref },
      signers: [{ ref, scope: "payment" }],
      intents,
      depositMode: "AUTO",
      requiredSigners: [],
      additionalSignersCount: 0,
    },
    resources: new Map([[ref, payer]]),
    network: "devnet",
    parameters: DEVNET_PARAMETERS,
    tipSlot,
    defaultValidToSlot: tipSlot + 20,
    mustSpend: [coin],
    ledger: { available: async () => [coin] } as Partial<LedgerView> as LedgerView,
  };
}
