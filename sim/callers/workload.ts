import type { RunKind } from "../../src/core/run.js";
import type { View } from "../world/facts.js";
import type { Request } from "./client.js";

/** The people and programs that use one kind of run. To simulate another kind, write one and add it to the scenario. */
export interface Workload {
  readonly kind: RunKind;
  /** Registers definitions, and resolves once all its runs have been started. */
  start(): Promise<void>;
  /** Gives a run what it waits for from outside. Tells whether there was anything to give. */
  attend(view: View): Promise<boolean>;
  /** Makes an operator's call, whether or not this is a good moment for it. */
  interfere(view: View): Promise<unknown>;
}

export function cancelRequest(runId: string): Request {
  return {
    name: "cancel",
    runId,
    send: (engine, caller) => engine.cancel(runId, caller),
    onRepeat: (reply) => (reply === "REQUESTED" ? reply : undefined),
  };
}
