import { readDocument } from "../../core/json/document.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { readDefinition } from "../../workflow/definition/read.js";
import type { State, WorkflowEffect } from "../../workflow/durable/contract.js";
import { openEffects } from "../../workflow/durable/effects.js";
import { runState } from "../../workflow/durable/views.js";
import type { Ports, RunType } from "../run-type.js";
import { type ChildRunner, childPerformer } from "./children.js";
import * as performers from "./performers.js";
import { receiverPerformer } from "./receiver.js";

export type WorkflowType = RunType<Definition, State, WorkflowEffect>;

export function workflowType(ports: Ports, children: ChildRunner): WorkflowType {
  return {
    kind: "workflow",
    readDefinition: (text) => readDefinition(readDocument(text, { reading: "stored" }).value),
    summarize: (state) => ({
      state: runState(state),
      attention:
        state.status === "failed" ? { code: "WORKFLOW_FAILED", message: state.failure?.reason ?? "" } : undefined,
      historyLength: state.historyLength,
      failure: state.failure && { code: "WORKFLOW_FAILED", category: state.failure.error?.phase ?? "OTHER" },
    }),
    effects: openEffects,
    holds: () => [],
    performers: {
      execute: performers.executePerformer(ports),
      handleError: performers.handleErrorPerformer(ports),
      timer: performers.timerPerformer(ports),
      task: performers.taskPerformer,
      completion: performers.completionPerformer,
      message: receiverPerformer(ports),
      child: childPerformer(ports, children),
    },
  };
}
