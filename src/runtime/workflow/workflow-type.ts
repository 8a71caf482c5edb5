import { readingDocument } from "../../core/json/document.js";
import { readingDefinition } from "../../workflow/definition/read.js";
import { objectionToAsk, reportOf } from "../../workflow/durable/as-child.js";
import { attentionOf } from "../../workflow/durable/attention.js";
import { consentTo } from "../../workflow/durable/consent.js";
import type { Command, ParentsCommand } from "../../workflow/durable/contract.js";
import { openEffects } from "../../workflow/durable/effects.js";
import { nodeIdsOf, runState } from "../../workflow/durable/views.js";
import { waitOf } from "../../workflow/durable/waits.js";
import type { Runtime } from "../runtime.js";
import { obeyAnswer } from "./answers.js";
import { type ChildOf, childPerformer } from "./children.js";
import { decideMigration, type Migration, type TargetOf } from "./migration.js";
import { executePerformer, handleErrorPerformer, recallPerformer } from "./performers.js";
import { receiverPerformer } from "./receiver.js";
import { applyOutcome, decideOn, type WorkflowType } from "./run.js";
import { settlePerformer } from "./settlement.js";

export function workflowType(runtime: Runtime, childOf: ChildOf, targetOf: TargetOf): WorkflowType {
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
    commands: ["complete", "claim", "release", "cancel", "retry", "redirect", "migrate", "ask", "stop"] satisfies (
      | Command
      | Migration
      | ParentsCommand
    )["kind"][],
    async obey(run, command: Command | Migration | ParentsCommand, turn, caller) {
      if (command.kind === "migrate") return decideMigration(runtime, targetOf, run, command, turn);
      if (command.kind === "complete") return obeyAnswer(runtime, run, command, turn, caller);
      if (command.kind === "ask") {
        const objection = objectionToAsk(run.state, run.definition, command);
        return objection
          ? { reply: objection }
          : { ...(await decideOn(runtime, run, command, turn)), reply: undefined };
      }
      const { decision, ignored } = await decideOn(runtime, run, command, turn);
      return { decision, reply: ignored ?? "applied" };
    },
    asChild: { report: reportOf, output: ({ state }) => state.context },
    asParent: { permit: ({ state }, childId, command, report) => consentTo(state, childId, command, report) },
    performers: {
      execute: executePerformer(runtime),
      handleError: handleErrorPerformer(runtime),
      timer: { place: ({ dueMs }) => ({ dueMs }), perform: (job) => applyOutcome(runtime, job, { kind: "due" }) },
      task: { place: ({ nodeId, claimedBy }) => ({ dueMs: null, task: { nodeId, claimedBy } }) },
      completion: { place: () => ({ dueMs: null }) },
      message: receiverPerformer(runtime),
      child: childPerformer(runtime, childOf),
      recall: recallPerformer(runtime),
      settle: settlePerformer(runtime),
      operator: { place: () => ({ dueMs: null }) },
    },
  };
}
