import { expect } from "vitest";
import { lineageIdOf } from "../../../src/workflow/durable/migrated.js";
import { migrate, requireMovable } from "../../../src/workflow/migration/migrate.js";
import { Move } from "../../../src/workflow/migration/move.js";
import { loadDefinition } from "../../../src/workflow/stateless/engine.js";
import { node } from "../definition/build.js";

/** Moves a `Run` of the durable harness. `target` and `past` override what the runtime would fetch. */
export function move(run, source, renames = {}, { past, ...target } = {}) {
  const definition = loadDefinition(source);
  const finished = run.history.filter(
    ({ completedOn, outcome, item }) => completedOn && !outcome && item === undefined,
  );
  const finishedIds = new Set(finished.map(({ nodeId }) => nodeId).filter((id) => run.definition.nodesById.has(id)));
  const plan = new Move(
    run.definition,
    { definition, pins: [], workflows: new Map(), trusted: [], isByOperator: true, ...target },
    run.state,
    { finishedIds, writtenKeys: new Set(), startedBy: [], ...past },
    new Map(Object.entries(renames)),
  );
  requireMovable(run.state);
  run.redefine(definition, (turn) => migrate(plan, turn));
  return run;
}

/** The reasons of a refusal, each as its code and its node. */
export function reasons(...parameters) {
  try {
    move(...parameters);
  } catch (error) {
    if (error.code !== "MIGRATION_REFUSED") throw error;
    expect(error.message).toContain(error.diagnostics[0].message);
    return error.diagnostics.map(({ code, nodeId }) => [code, nodeId].filter(Boolean).join(" "));
  }
  return [];
}

export const lineages = (run, ...ids) => ids.map((id) => lineageIdOf(run.state, id));

export const task = (id, sideflow = {}) =>
  node(id, "human-task", { outputs: [{ name: "go", type: "boolean" }], sideflow });

export const payment = (id, lovelace = 5, sideflow = {}) =>
  node(id, "action", {
    actionType: "sideflow.payment",
    inputs: { from: "'account://t'", to: "'addr'", lovelace },
    sideflow,
  });

export function report(run, nodeId, state, fields = {}) {
  const answer = { kind: "report", report: { state, liveAttempts: [], mayHavePaid: state === "COMPLETED", ...fields } };
  run.resolve(`run ${nodeId}`, { kind: "child", answer });
}
