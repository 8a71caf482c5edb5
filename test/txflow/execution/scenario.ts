import { effectsOf } from "../../../src/txflow/execution/effects.js";
import { currentAttempt } from "../../../src/txflow/execution/execution.js";
import { firstRows } from "../../../src/txflow/execution/history.js";
import { holdsOf } from "../../../src/txflow/execution/holds.js";
import { begin, decide } from "../../../src/txflow/execution/machine.js";
import { resultOf } from "../../../src/txflow/execution/result.js";
import { enoughKeys, withAnswer } from "../../../src/txflow/execution/signatures.js";

const RETRY = { maxAttempts: 1, backoff: "fixed", initialDelayMs: 1_000, maxDelayMs: 30_000, jitter: 0 };
const DEPTH = { kind: "depth", minConfirmations: 2, checkIntervalMs: 1_000, timeoutMs: 60_000 };
const ROLLBACK = {
  action: "FAIL",
  monitoringHorizon: "UNTIL_STEP_CONFIRMED",
  rebuildScope: "INVALIDATED_CLOSURE",
  maxRecoveryCycles: 3,
  reinclusionWindowMs: 10_000,
  requiredAbsences: 2,
};

/**
 * Drives the pure machine by hand. Steps are named by single letters, and attempt 2 of step a has the hash "a2".
 * Each method applies one input, and `log()` gives the events since it was last called.
 */
export class Scenario {
  nowMs = 0;
  tipHeight = 100;
  rows = [];
  #events = [];
  #included = new Map();

  constructor(stepIds = "a", { mode = "SEQUENTIAL", retry, confirmation, rollback, ...request } = {}) {
    const steps = [...stepIds].map((id) => ({ id, outputs: new Map(), spends: [], reads: [] }));
    const settings = {
      mode,
      retry: { ...RETRY, ...retry },
      confirmation: { ...DEPTH, ...confirmation },
      rollback: { ...ROLLBACK, ...rollback },
    };
    const defaults = { id: "run", definitionFingerprint: "print", settlementDepth: 5, spendingIdentities: [] };
    const policy = {
      contention: "SERIALIZE",
      maxQueueWaitMs: 120_000,
      retryOnTimeout: true,
      retryOnNetworkError: true,
    };
    this.outline = { steps };
    const start = { request: { ...defaults, ...policy, settings, ...request }, driverId: "first" };
    this.#take(begin(start, firstRows({ steps }), this.#turn));
  }

  get #turn() {
    return { nowMs: this.nowMs, random: () => 0.5 };
  }

  #take({ state, events, history }) {
    this.execution = state;
    this.#events.push(...events);
    for (const { index, entry } of history) this.rows[index] = entry;
    return this;
  }

  apply(input) {
    return this.#take(decide(this.outline, this.execution, input, this.#turn));
  }

  log() {
    return this.#events.splice(0).map(({ type, stepId, transactionHash, details = [] }) => {
      const shown = [...details].filter(([key]) => key !== "message" && key !== "code").map(([k, v]) => `${k}=${v}`);
      return [type, transactionHash ?? stepId, ...shown].filter(Boolean).join(" ");
    });
  }

  /** Forgets the events so far. */
  quiet() {
    this.log();
    return this;
  }

  get effects() {
    return effectsOf(this.execution);
  }

  get holds() {
    return holdsOf(this.execution);
  }

  get result() {
    return resultOf(this.execution, this.rows);
  }

  /** Such as "submit a1" or "build b". */
  get doing() {
    const { work } = this.execution;
    return work ? [work.kind, work.txHash ?? this.outline.steps[work.step]?.id].filter(Boolean).join(" ") : "nothing";
  }

  /** Such as "FAILED BUILD: a COMPLETED, b FAILED". */
  get outcome() {
    const { state, error, steps } = this.result;
    const head = [state, error?.category].filter(Boolean).join(" ");
    return `${head}: ${steps.map(({ stepId, status }) => `${stepId} ${status}`).join(", ")}`;
  }

  get attempts() {
    return this.result.attempts.map((a) => [a.transactionHash, a.state, a.settlement].filter(Boolean).join(" "));
  }

  get #step() {
    return this.execution.steps.find(({ index }) => index === this.execution.work.step);
  }

  built({ on = [], hash = `${this.#step.id}${this.#step.attempts.length + 1}`, signers = ["key"] } = {}) {
    const utxo = (txHash) => ({ txHash, outputIndex: 0, address: "address", amounts: [] });
    const transaction = {
      hash,
      inputs: [utxo(`coin-${hash}`)],
      outputs: [utxo(hash)],
      validToSlot: 900,
      feeLovelace: 1n,
    };
    const outcome = {
      kind: "built",
      body: { kind: "body", transaction },
      parents: on,
      tipHeight: this.tipHeight,
      signers: signers.map((ref) => ({ ref, scopes: ["payment"] })),
      coinScopes: ["coins"],
      earmarks: [],
      reservedInputs: [`coin-${hash}#0`],
    };
    return this.apply({ kind: "built", outcome });
  }

  notBuilt = (outcome) => this.apply({ kind: "built", outcome });
  signed = (ref) => this.answered(ref, { witnesses: [{ keyHash: ref ?? "key" }] });
  refused = (ref) => this.answered(ref, { witnesses: [], refusal: `${ref ?? "key"} says no` });

  /** Assembles the transaction once there are enough witnesses, as the runtime does. */
  answered(ref = "key", rest) {
    const attempt = currentAttempt(this.#step);
    const answer = { ref, ...rest };
    const assembly = enoughKeys(withAnswer(attempt, answer)) && { kind: "signed", cbor: "bytes", sha256: "digest" };
    return this.apply({ kind: "signed", txHash: attempt.txHash, answer, assembly });
  }

  accepted = (txHash = currentAttempt(this.#step).txHash) => this.submitted({ kind: "accepted", txHash });
  submitted = (outcome) => this.apply({ kind: "submitted", outcome: { reason: "because", ...outcome } });
  lookedUp = (outcome) => this.apply({ kind: "lookedUp", outcome });
  sent = (options) => this.built(options).signed().accepted();
  cancel = (reason) => this.apply({ kind: "cancel", reason });
  resume = () => this.apply({ kind: "resume", driverId: "first" });
  restart = (goesOn = true) => this.apply({ kind: "restarted", driverId: "second", goesOn });

  wait(ms) {
    this.nowMs += ms;
    return this;
  }

  /** A new block with these transactions, and a poll that sees it. */
  block(...txHashes) {
    const height = ++this.tipHeight;
    for (const txHash of txHashes) this.#included.set(txHash, { hash: `block-${this.nowMs}`, height, slot: height });
    return this.poll();
  }

  blocks(count) {
    for (let made = 0; made < count; made++) this.block();
    return this;
  }

  /** The chain loses these transactions. The next poll sees that. */
  lose(...txHashes) {
    for (const txHash of txHashes) this.#included.delete(txHash);
    return this;
  }

  /** A poll one second on. `lost` maps hashes to the settlement that the blocks prove. */
  poll({ isAbsent = true, lost = {}, afterMs = 1_000 } = {}) {
    const { tipHeight } = this.wait(afterMs);
    const sightings = this.execution.steps.flatMap(({ attempts }) =>
      attempts.map(({ txHash }) => {
        const block = this.#included.get(txHash);
        if (block) return { kind: "inBlock", txHash, block, valid: true };
        return lost[txHash]
          ? { kind: "lost", txHash, settlement: lost[txHash], height: tipHeight }
          : { kind: "missing", txHash, isAbsent };
      }),
    );
    return this.apply({ kind: "polled", report: { atMs: this.nowMs, tipHeight, sightings } });
  }

  failedPoll = () => this.apply({ kind: "polled", report: { atMs: this.wait(1_000).nowMs, sightings: [] } });
  /** Two authoritative absences. */
  rollBack = (...txHashes) =>
    this.lose(...txHashes)
      .poll()
      .poll();
}

export const fault = (kind) => ({ kind: "backendFault", fault: kind, message: "down" });
export const failed = (category) => ({
  kind: "failed",
  error: { code: "TXFLOW_EXECUTION_FAILED", category, message: "no" },
});
