import { RunState } from "@sideflow/sdk/v1";
import { documentAround, inline } from "../api/support.js";

export const ACTION = inline(documentAround("action"));
export const PATIENCE = { seconds: 30n };
export const TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736";
export const TRACEPARENT = `00-${TRACE_ID}-00f067aa0ba902b7-01`;
export const TRACED = { headers: { traceparent: TRACEPARENT } };

/** Runs a workflow of one action, of the type "work", to its end. */
export async function runAction({ workflows }, runId, options) {
  const request = { workflow: ACTION, runId, contextJson: '{"card": "hunter2"}', wait: PATIENCE };
  return RunState[(await workflows.startWorkflow(request, options)).run.state];
}

export function failOnBad({ runId }) {
  if (runId.startsWith("bad")) throw new Error("The card hunter2 was declined");
  return { status: "COMPLETED", output: {} };
}

export function recordingLog() {
  const warnings = [];
  return { warnings, info() {}, error() {}, warn: (message, fields) => warnings.push({ message, ...fields }) };
}
