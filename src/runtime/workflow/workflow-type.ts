import { readingDocument } from "../../core/json/document.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { readingDefinition } from "../../workflow/definition/read.js";
import { attentionOf } from "../../workflow/durable/attention.js";
import { consentTo } from "../../workflow/durable/consent.js";
import type { Command, State, WorkflowEffect } from "../../workflow/durable/contract.js";
import { openEffects } from "../../workflow/durable/effects.js";
import { nodeIdsOf, runState } from "../../workflow/durable/views.js";
import { waitOf } from "../../workflow/durable/waits.js";
import type { RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { type ChildOf, childPerformer } from "./children.js";
import { executePerformer, handleErrorPerformer } from "./performers.js";
import { receiverPerformer } from "./receiver.js";
import { applyOutcome, decideOn } from "./run.js";

export type WorkflowType = RunType<Definition, State, WorkflowEffect>;

export function workflowType(runtime: Runtime, childOf: ChildOf): WorkflowType {
  return {
    kind: "workflow",
    *readDefinition(text) {
      return yield* readingDefinition((yield* readingDocument(text, { reading: "stored" })).value);
    },
    summarize: (state, definition) => ({
      state: runState(state),
      attention: attentionOf(definition, state),
      historyLength: state.historyLength,
      nodeIds: nodeIdsOf(state),
      failure: state.failure && { code: "WORKFLOW_FAILED", category: state.failure.error?.phase ?? "OTHER" },
    }),
    effects: openEffects,
    holds: () => [],
    waitOf,
    commands: ["complete", "claim", "release", "cancel", "retry", "redirect"] satisfies Command["kind"][],
    async obey(run, command: Command, turn) {
      const { decision, ignored } = await decideOn(runtime, run, command, turn);
      return { decision, reply: ignored ?? "applied" };
    },
    asParent: { permit: ({ state }, childId, command, report) => consentTo(state, childId, command, report) },
    performers: {
      execute: executePerformer(runtime),
      handleError: handleErrorPerformer(runtime),
      timer: { place: ({ dueMs }) => ({ dueMs }), perform: (job) => applyOutcome(runtime, job, { kind: "due" }) },
      task: { place: ({ nodeId, claimedBy }) => ({ dueMs: null, task: { nodeId, claimedBy } }) },
      completion: { place: () => ({ dueMs: null }) },
      message: receiverPerformer(runtime),
      child: childPerformer(runtime, childOf),
    },
  };
}
