import { expect } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { decode, encode } from "../../../src/store/codec.js";
import { attentionOf } from "../../../src/workflow/durable/attention.js";
import { decide } from "../../../src/workflow/durable/decide.js";
import { openEffects } from "../../../src/workflow/durable/effects.js";
import { importInstance } from "../../../src/workflow/durable/import.js";
import { keysIn } from "../../../src/workflow/durable/rows.js";
import { start } from "../../../src/workflow/durable/start.js";
import { instanceJson } from "../../../src/workflow/durable/views.js";
import { loadDefinition } from "../../../src/workflow/stateless/engine.js";
import { json, plain } from "../../support/json.js";
import { completed, executeAnswer, handlerAnswer } from "../machine/answers.js";
import { START_MS } from "../stateless/harness.js";

const callOf = ({ actionType, inputs }) =>
  [actionType, ...Array.from(inputs.values(), (value) => writeJson(value))].join(" ");

/**
 * One durable run without a runtime. Its state goes through storage between any two inputs, as at a restart. Every
 * step checks that the old state is untouched, and that no effect id changes its meaning or comes back.
 */
export class Run {
  nowMs = START_MS;
  messagePosition = 0;
  history = [];
  events = [];
  effects = [];
  rows = new Map();
  #closedIds = new Set();

  constructor(source) {
    this.definition = loadDefinition(source);
  }

  static start(source, { context = {}, handler = "retry", standing, ...world } = {}) {
    const run = Object.assign(new Run(source), world);
    run.#commit(start(run.definition, { id: "run", context: json(context), handler, pins: [], standing }, run.#turn));
    return run;
  }

  static import(source, instance, { id, ...world } = {}) {
    const run = Object.assign(new Run(source), world);
    run.#commit(
      importInstance(run.definition, { instance: json(instance), id, handler: "retry", pins: [] }, run.#turn),
    );
    return run;
  }

  get attention() {
    return attentionOf(this.definition, this.state);
  }

  /** The open callbacks, each as its action type and inputs, such as `refund 7`. */
  get calls() {
    return this.effects.filter(({ kind }) => kind === "execute").map(callOf);
  }

  /** Answers the open callback that `calls` shows so. */
  answer(call, answer = completed()) {
    expect(this.calls).toContain(call);
    return this.execute(
      this.effects.find((effect) => effect.kind === "execute" && callOf(effect) === call),
      answer,
    );
  }

  /** Answers the effect of a child, by default the first, with a report. */
  report(state, fields = {}, child = this.effects.find(({ kind }) => kind === "child")) {
    const report = { state, liveAttempts: [], mayHavePaid: false, ...fields };
    return this.resolve(child, { kind: "child", answer: { kind: "report", report } });
  }

  get instance() {
    return plain(instanceJson(this.state, this.history));
  }

  /** The open effects, such as `execute a` or `timeout n`. */
  get waits() {
    return this.effects.map(({ kind, purpose, want, nodeId }) => `${purpose ?? want ?? kind} ${nodeId ?? ""}`.trim());
  }

  effect(wait) {
    expect(this.waits).toContain(wait);
    return this.effects[this.waits.indexOf(wait)];
  }

  eventsOf(wanted) {
    return this.events.filter(({ type }) => type === wanted).map(({ details }) => details && plain(details));
  }

  /** Gives `applied`, or why the input was ignored. */
  send(input) {
    const before = encode(this.state);
    const verdict = decide(this.definition, this.state, input, this.#turn);
    expect(encode(this.state)).toBe(before);
    if (typeof verdict === "string") return verdict;
    this.#commit(verdict);
    return "applied";
  }

  /** Sends the outcome of an effect, or of the open one with this description. */
  resolve(effect, outcome) {
    return this.send({ effectId: (effect.id ? effect : this.effect(effect)).id, ...outcome });
  }

  execute(nodeId, answer = completed()) {
    return this.resolve(nodeId.id ? nodeId : `execute ${nodeId}`, { kind: "executed", answer: executeAnswer(answer) });
  }

  handle(nodeId, answer) {
    return this.resolve(`handleError ${nodeId}`, { kind: "handled", answer: handlerAnswer(answer) });
  }

  /** Moves the clock on to the effect's time, if that is still to come. */
  fire(wait) {
    const effect = this.effect(wait);
    this.nowMs = Math.max(this.nowMs, effect.dueMs ?? effect.deadlineMs);
    return this.resolve(effect, { kind: "due" });
  }

  complete(nodeId, result = completed(), visitId = undefined) {
    return this.send({ kind: "complete", nodeId, visitId, result });
  }

  /** Commits a move to another definition, in which an effect that stays open may get another node. */
  redefine(definition, decideAt) {
    const decision = decideAt(this.#turn);
    this.definition = definition;
    const kept = openEffects(definition, decision.state);
    this.effects = this.effects.map((old) => kept.find(({ id }) => id === old.id) ?? old);
    this.#commit(decision);
  }

  get #turn() {
    return { nowMs: this.nowMs, random: () => 0.5, messagePosition: this.messagePosition };
  }

  #commit({ state, events, history, rows = [] }) {
    this.state = decode(encode(state));
    this.events.push(...events);
    for (const { index, entry } of history) {
      expect(index).toBeLessThanOrEqual(this.history.length);
      this.history[index] = decode(encode(entry));
    }
    for (const { key, entry } of rows) {
      expect(this.rows.has(key)).toBe(false);
      this.rows.set(key, decode(encode(entry)));
    }
    const effects = openEffects(this.definition, this.state);
    for (const old of this.effects) {
      const kept = effects.find(({ id }) => id === old.id);
      if (kept) expect(kept).toEqual(old);
      else this.#closedIds.add(old.id);
    }
    expect(effects.filter(({ id }) => this.#closedIds.has(id))).toEqual([]);
    this.effects = effects;
    // Rows are read at once, as the runtime would.
    const recall = effects.find(({ kind }) => kind === "recall");
    if (recall) this.resolve(recall, { kind: "recalled", rows: keysIn(recall).map((key) => this.rows.get(key)) });
  }
}

/** The instance without the marks of timeouts and errors, which only a durable run has. */
export const unmarked = (instance) => ({
  ...instance,
  history: instance.history.map(({ outcome, outcomeReason, recoveredFrom, ...entry }) => entry),
});

export const refusal = (code) => expect.objectContaining({ name: "Refusal", code });
