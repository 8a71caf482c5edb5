import { expect, onTestFinished } from "vitest";
import { createBuilder } from "../../../src/cardano/lazy-builder.js";
import { hasEnded } from "../../../src/core/run.js";
import { accountAddress, devnetSigner } from "../../../src/devnet/accounts.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { Engine } from "../../../src/runtime/engine.js";
import { DEFAULT_POLICY } from "../../../src/txflow/compile/policy.js";
import { FakeClock } from "../../support/fake-clock.js";
import { FakeHosts } from "../../support/fake-hosts.js";
import { json } from "../../support/json.js";
import { openRuntime, tempStorePath } from "../../support/runtime.js";

export const ADA = 1_000_000;
export const TREASURY = "account://treasury";
export const STAGING = "account://staging";
export const SETTLEMENT_DEPTH = 4;

export const confirmation = { min_confirmations: 2, check_interval: "1s", timeout: "30s" };

export const payment = (to, lovelace) => ({
  type: "payment",
  address: to.startsWith("$") ? to : accountAddress(to),
  amounts: [{ unit: "lovelace", quantity: lovelace }],
});

export const step = (id, from, tx, more = {}, context = {}) => ({
  id,
  ...more,
  transaction: { tx: { from_ref: from, ...tx }, context: { signers: [{ ref: from, scope: "payment" }], ...context } },
});

export const flow = (steps, execution = {}, spec = {}) =>
  JSON.stringify({
    api_version: "txflow.cardano-client.dev/v1",
    kind: "TxFlow",
    metadata: { name: "flow" },
    spec: { execution: { confirmation, ...execution }, steps, ...spec },
  });

export const oneStep = (execution, lovelace = 5 * ADA, spec = {}) =>
  flow([step("pay", TREASURY, { intents: [payment("supplier", lovelace)] })], execution, spec);

/** Pays a staging address, and then spends exactly that output to the supplier. */
export const twoSteps = (execution) =>
  flow(
    [
      step(
        "stage",
        TREASURY,
        { intents: [payment("staging", 20 * ADA)] },
        { outputs: { pot: { select: { output_index: 0 }, expect: "exactly_one" } } },
      ),
      step("pay", STAGING, {
        inputs: [{ type: "collect_from", refs: [{ flow_output: { step: "stage", output: "pot" } }] }],
        intents: [payment("supplier", 5 * ADA)],
      }),
    ],
    execution,
  );

const builder = createBuilder();
// Loading the builder's libraries takes more turns of the event loop than `settle` waits for.
await builder.hashOf("00");

/** A sidecar's execution runtime on the real store, builder and devnet. A block and a second pass with each `tick`. */
export async function openWorld({
  authoritativeAbsence = true,
  onDisk = false,
  policy,
  devnet: rest,
  ...options
} = {}) {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, authoritativeAbsence, ...rest });
  const world = new World(clock, devnet, onDisk ? tempStorePath() : undefined, {
    policy: { ...DEFAULT_POLICY, ...policy },
    ...options,
  });
  await world.open();
  onTestFinished(() => expect(world.errors).toEqual([]));
  return world;
}

class World {
  errors = [];
  /** Every request that a signer got. */
  signed = [];

  constructor(clock, devnet, path, options) {
    Object.assign(this, { clock, devnet, path, options });
  }

  async open(options = {}) {
    const { clock, path, devnet } = this;
    this.hosts = new FakeHosts();
    const log = { info() {}, warn() {}, error: (message, fields) => this.errors.push({ message, ...fields }) };
    this.process = await openRuntime({ path, clock, hosts: this.hosts, log });
    this.runtime = this.process.runtime;
    const defaults = { chain: devnet, builder, secretKey: Buffer.from("key"), settlementDepth: SETTLEMENT_DEPTH };
    this.engine = new Engine(this.runtime, { ...defaults, ...this.options, ...options });
    this.executions = this.engine.executions;
    this.workflows = this.engine.workflows;
    this.attach(TREASURY);
    this.attach(STAGING);
    await this.runtime.dispatcher.start();
    await this.executions.open();
    await this.settle();
  }

  async restart(options) {
    this.engine.stop();
    await this.process.kill();
    await this.open(options);
  }

  attach(ref, methods = {}) {
    const sign = (request) => {
      this.signed.push(request);
      return (methods.sign ?? devnetSigner.sign)(request);
    };
    this.hosts.attach("resource", ref, { describe: devnetSigner.describe, ...methods, sign });
  }

  settle = () => this.process.settle();
  wait = (ms) => this.process.advance(ms);

  async tick(count = 1) {
    for (let made = 0; made < count; made++) {
      await this.settle();
      this.devnet.makeBlocks();
      await this.wait(1_000);
    }
  }

  async request(document, { bindings = {}, ...request } = {}) {
    return this.executions.start({ source: { document }, bindings: json(bindings), ...request });
  }

  /** Gives the execution's id, once it has gone as far as it can without a block. */
  async start(document, request) {
    const { outcome, result } = await this.request(document, request);
    expect([outcome, result.error]).toEqual(["CREATED", undefined]);
    await this.settle();
    return result.executionId;
  }

  result = (id) => this.executions.result(id);
  record = async (id) => (await this.process.store.run(id)).record;
  waits = (id) => this.runtime.runs.read(undefined, id, (run) => this.runtime.waitsOf(run));
  events = (id) => this.process.store.events(id, 0, 10_000);

  async until(isReached, mostTicks = 100) {
    await this.settle();
    for (let ticks = 0; !(await isReached()); ticks++) {
      if (ticks === mostTicks) throw new Error(`Nothing came of ${mostTicks} blocks: ${isReached}`);
      await this.tick();
    }
  }

  untilEvent(id, type, stepId) {
    return this.until(async () => (await this.events(id)).some((e) => e.type === type && e.stepId === stepId));
  }

  async finish(id) {
    await this.until(async () => hasEnded((await this.record(id)).state));
    return this.result(id);
  }

  /** Lets every attempt that is not in a block expire, and all of them settle. */
  async settleAll() {
    await this.tick();
    this.devnet.advanceSlots(8_000);
    await this.tick(SETTLEMENT_DEPTH + 2);
  }

  /** The hashes of the transactions on the ledger whose first output pays this account. */
  paymentsTo(name) {
    const transactions = this.devnet.truth.transactions();
    return transactions.filter(({ outputs }) => outputs[0].address === accountAddress(name)).map(({ hash }) => hash);
  }
}

export const statuses = ({ steps }) => steps.map(({ stepId, status }) => `${stepId} ${status}`);

/** Counts the calls of these methods from now on. */
export function countCalls(devnet, ...methods) {
  const counts = Object.fromEntries(methods.map((method) => [method, 0]));
  for (const method of methods) {
    const call = devnet[method].bind(devnet);
    devnet[method] = (...args) => {
      counts[method]++;
      return call(...args);
    };
  }
  return counts;
}
