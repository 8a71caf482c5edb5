import { expect, onTestFinished } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { hasEnded } from "../../../src/core/run.js";
import { accountAddress, accountWitness, describeAccount, devnetSigner } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { countsOf, errorOf } from "../../../src/payout/payout.js";
import { Engine } from "../../../src/runtime/engine.js";
import { FakeClock } from "../../support/fake-clock.js";
import { FakeHosts } from "../../support/fake-hosts.js";
import { openRuntime, tempStorePath } from "../../support/runtime.js";

export const TREASURY = "account://treasury";
export const TOKEN = `${"ab".repeat(28)}474f4c44`;
export const DEPTH = 3;
/** Room for four ada payments, so that a short list makes a long chain. */
export const SMALL_TX_BYTES = 630;

const builder = createBuilder();
await builder.hashOf("00");

/** A base address for each number. Nobody has its keys. */
export function recipient(number) {
  const bytes = Buffer.alloc(57, 7).fill(0, 0, 1);
  bytes.writeUInt32BE(number, 1);
  return addressFromBytes(bytes);
}

export const item = (number, lovelace = 2_000_000n + BigInt(number), ...tokens) => ({
  id: `item-${number}`,
  address: recipient(number),
  amounts: [{ unit: "lovelace", quantity: lovelace }, ...tokens],
});

export const items = (count) => Array.from({ length: count }, (_, number) => item(number));

/** The engine on the real store, builder and devnet. A block and two seconds pass with each `tick`. */
export async function openWorld({ maxTxBytes = SMALL_TX_BYTES, onDisk = false, devnet: choices, ...options } = {}) {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, ...choices });
  const parameters = { ...(await devnet.parameters()), maxTxBytes };
  devnet.parameters = async () => {
    devnet.faults.check("parameters");
    return parameters;
  };
  const world = Object.assign(new World(), { clock, devnet, options, path: onDisk ? tempStorePath() : undefined });
  await world.open();
  onTestFinished(() => expect(world.errors).toEqual([]));
  return world;
}

class World {
  errors = [];
  signed = [];

  async open(options) {
    const { clock, path, devnet } = this;
    const log = { info() {}, warn() {}, error: (message, fields) => this.errors.push({ message, ...fields }) };
    this.hosts = new FakeHosts();
    this.process = await openRuntime({ path, clock, hosts: this.hosts, log });
    const defaults = { chain: devnet, builder, secretKey: Buffer.from("key"), settlementDepth: DEPTH };
    this.engine = new Engine(this.process.runtime, { ...defaults, ...this.options, ...options });
    this.payouts = this.engine.payouts;
    this.attach();
    await this.process.runtime.dispatcher.start();
    await this.engine.executions.open();
  }

  async restart(options) {
    this.engine.stop();
    await this.process.kill();
    await this.open(options);
  }

  attach(sign = devnetSigner.sign, ref = TREASURY) {
    const recording = (request) => {
      this.signed.push(request.txHash);
      return sign(request);
    };
    this.hosts.attach("resource", ref, { describe: devnetSigner.describe, sign: recording });
  }

  settle = () => this.process.settle();

  async tick(count = 1) {
    for (let made = 0; made < count; made++) {
      await this.settle();
      this.devnet.makeBlocks();
      await this.process.advance(2_000);
    }
  }

  async draft({ key = "key", fromRef = TREASURY, minAda = "REFUSE", windowMs } = {}) {
    return (await this.payouts.draft(key, { fromRef, minAda, windowMs })).id;
  }

  async seal(list, terms) {
    const id = await this.draft(terms);
    expect((await this.payouts.addItems(id, list)).problems).toEqual([]);
    await this.payouts.seal(id);
    return id;
  }

  digest = async (id) => (await this.payouts.get(id)).tally.digest;

  async pay(list, terms) {
    const id = await this.seal(list, terms);
    await this.payouts.execute(id, await this.digest(id));
    await this.settle();
    return id;
  }

  record = async (id) => (await this.process.store.run(id)).record;
  receipts = (id) => this.payouts.receipts(id, 0, 1_000);
  error = async (id) => errorOf(await this.payouts.get(id));
  preview = (id) => this.payouts.preview(id, new AbortController().signal);
  waits = (id) => this.process.runtime.runs.read(undefined, id, (run) => this.process.runtime.waitsOf(run));
  events = async (id) => (await this.process.store.events(id, 0, 10_000)).map(({ type }) => type);

  /** Only those that are not zero. */
  async counts(id) {
    return Object.fromEntries(Object.entries(countsOf(await this.payouts.get(id))).filter(([, count]) => count > 0));
  }

  async finish(id) {
    await this.settle();
    for (let ticks = 0; !hasEnded((await this.record(id)).state); ticks++) {
      if (ticks === 100) throw new Error(`It still waits for ${JSON.stringify(await this.waits(id))}`);
      await this.tick();
    }
    return (await this.record(id)).state;
  }

  /** Lets every transaction that is not in a block expire, and all of them settle. */
  async expireAll() {
    this.devnet.advanceSlots(8_000);
    await this.tick(DEPTH + 2);
  }

  /** Spends the treasury's largest confirmed coin behind the sidecar's back, ahead of whatever waits in the mempool. */
  async rivalSpend() {
    const { devnet } = this;
    const address = accountAddress("treasury");
    const intents = [{ type: "payment", ...item(999_999) }];
    const signers = [{ ref: TREASURY, scope: "payment" }];
    const { transaction } = await builder.build({
      plan: {
        sender: { address },
        depositMode: "AUTO",
        signers,
        requiredSigners: [],
        additionalSignersCount: 0,
        intents,
      },
      resources: new Map([[TREASURY, describeAccount(TREASURY)]]),
      network: "devnet",
      parameters: await devnet.parameters(),
      tipSlot: devnet.slot,
      defaultValidToSlot: devnet.slot + 999,
      mustSpend: [],
      ledger: { available: async () => devnet.truth.utxosAt(address) },
    });
    const witnesses = [accountWitness("treasury", "payment", transaction.hash)];
    const { signedCbor } = await builder.assemble(transaction.unsignedCbor, witnesses, transaction.requiredKeyHashes);
    const displaced = devnet.truth.waiting().map(({ hash }) => hash);
    devnet.drop(displaced);
    expect((await devnet.submit(signedCbor)).kind).toBe("accepted");
    return displaced;
  }

  /** The ledger pays each item that has a receipt exactly once, just where the receipt says, and no other item at all. */
  async expectLedgerToAgree(id) {
    const outputs = this.devnet.truth.transactions().flatMap(({ hash, height, outputs }) =>
      outputs.map(({ address, amounts }, outputIndex) => ({
        address,
        amounts,
        proof: { txHash: hash, outputIndex, blockHeight: height },
      })),
    );
    for (const { address, amounts, topUpLovelace, proof } of await this.receipts(id)) {
      const [ada, ...tokens] =
        amounts[0].unit === "lovelace" ? amounts : [{ unit: "lovelace", quantity: 0n }, ...amounts];
      const paid = [{ ...ada, quantity: ada.quantity + topUpLovelace }, ...tokens];
      expect(outputs.filter((output) => output.address === address)).toEqual(
        proof ? [{ address, amounts: paid, proof }] : [],
      );
    }
  }
}
