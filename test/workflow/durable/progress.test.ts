import fc from "fast-check";
import { expect, it } from "vitest";
import { Refusal } from "../../../src/core/errors.js";
import { json } from "../../support/json.js";
import { graph, node } from "../definition/build.js";
import {
  completed,
  executeAnswer,
  FAIL,
  FATAL,
  failed,
  handlerAnswer,
  pending,
  RETRY,
  transitionTo,
} from "../machine/answers.js";
import { Run } from "./harness.js";

const timed = { timeout: "PT1M" };
const SOURCE = graph(
  "start>fork fork>act fork>pay fork>task act>message message>wait message!wait wait>join pay>join task>join join?fork join*end",
  {
    act: node("act", "action", { retry: { maxAttempts: 3, delay: "PT1S" }, sideflow: timed }),
    pay: node("pay", "action", { actionType: "sideflow.txflow", sideflow: { flow: "pay", ...timed } }),
    task: node("task", "human-task", { sideflow: { remindEvery: "PT1S", ...timed } }),
    message: node("message", "receive-event", { timeout: "PT1M" }),
    wait: node("wait", "wait"),
  },
);
const TARGETS = ["fork", "act", "pay", "task", "join", "end"];
const RESULTS = [completed({ go: true }), completed({ go: true }), pending(), failed()];

const report = (state, ...liveAttempts) => ({ kind: "report", report: { state, liveAttempts, mayHavePaid: true } });
const CHILD_ANSWERS = [
  report("RUNNING", "tx"),
  report("CANCELLED", "tx"),
  report("RECOVERY_REQUIRED", "tx"),
  report("FAILED"),
  report("COMPLETED"),
  { kind: "refused", message: "no" },
];

function inputsFor({ kind, id: effectId, nodeId, visitId }) {
  const completions = RESULTS.map((result) => ({ kind: "complete", nodeId, visitId, result }));
  const answers = (outcome, list) => list.map((answer) => ({ kind: outcome, effectId, answer }));
  return {
    execute: [
      ...answers("executed", [...RESULTS, FATAL].map(executeAnswer)),
      { kind: "delivered", effectId },
      completions[0],
    ],
    handleError: answers("handled", [RETRY, RETRY, FAIL, ...TARGETS.map(transitionTo)].map(handlerAnswer)),
    timer: [{ kind: "due", effectId }],
    task: [...completions, { kind: "claim", nodeId, claimant: "ann" }],
    completion: completions,
    message: [
      { kind: "due", effectId },
      { kind: "message", effectId, event: json({}) },
    ],
    child: answers("child", CHILD_ANSWERS),
  }[kind];
}

function sendUnlessRefused(run, input) {
  try {
    run.send(input);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

it("says what each branch waits for, and never lets go of a live attempt, whatever comes in whatever order", () => {
  const reopenings = [{ kind: "retry" }, ...TARGETS.map((targetNodeId) => ({ kind: "redirect", targetNodeId }))];
  const property = fc.property(
    fc.array(
      fc.nat().map((n) => n % 9973),
      { minLength: 60, maxLength: 60 },
    ),
    (choices) => {
      const run = Run.start(SOURCE, { handler: "mine" });
      for (const choice of choices) {
        const inputs = [...run.effects.flatMap(inputsFor), ...(run.state.status === "failed" ? reopenings : [])];
        if (inputs.length === 0) break;
        const live = run.state.children.find(({ want, report }) => want && report?.liveAttempts.length);
        const input = inputs[choice % inputs.length];
        run.nowMs += 1000;
        sendUnlessRefused(run, input);
        if (live && input.answer?.report?.liveAttempts.length !== 0) {
          expect(run.effects).toContainEqual(expect.objectContaining({ kind: "child", key: live.key }));
        }
        if (!["running", "waiting"].includes(run.state.status)) continue;
        for (const { nodeId } of run.state.branches)
          expect(run.effects.map((effect) => effect.nodeId)).toContain(nodeId);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
