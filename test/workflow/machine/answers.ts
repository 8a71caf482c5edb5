/** What executors, callers and error handlers say. */
import { json } from "../../support/json.js";

const resultWith =
  (status) =>
  (output = {}) => ({ status, output: output && json(output) });

export const completed = resultWith("COMPLETED");
export const pending = resultWith("PENDING");
export const failed = resultWith("FAILED");

export const threw = (message, fields = {}) => ({ kind: "threw", thrown: { type: "Error", message, ...fields } });
export const FATAL = { kind: "fatal", thrown: { type: "OutOfMemoryError", message: "heap" } };

export const FAIL = { action: "FAIL", targetNodeId: null };
export const RETRY = { action: "RETRY", targetNodeId: null };
export const transitionTo = (targetNodeId) => ({ action: "TRANSITION", targetNodeId });

/** Lets a test give a bare result or resolution where an answer is due. */
export const executeAnswer = (answer) => (answer?.kind ? answer : { kind: "result", result: answer });
export const handlerAnswer = (answer) => (answer?.kind ? answer : { kind: "resolution", resolution: answer });

/** Gives the answers in turn, and the last one from then on. */
export const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];
