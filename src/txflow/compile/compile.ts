import type { Diagnostic } from "../../core/diagnostic.js";
import type { Flow } from "../document/flow.js";
import type { Bindings, DigestSecret, Plan, PlannedStep } from "./plan.js";
import type { Catalog, Policy } from "./policy.js";

export interface Server {
  readonly digestSecret: DigestSecret;
  /** The backend's network. It stands in for a `network` that the document leaves out. */
  readonly network?: string;
}

export interface Compiled {
  /** Absent if any diagnostic is an error. */
  readonly plan?: Plan;
  readonly diagnostics: readonly Diagnostic[];
}

export declare function compileFlow(
  flow: Flow,
  bindings: Bindings,
  policy: Policy,
  catalog: Catalog | undefined,
  server: Server,
): Compiled;

/** Binds one step again, with the values of a plan's `bindings`. The flow must have compiled with them. */
export declare function bindStep(flow: Flow, stepIndex: number, values: Bindings): PlannedStep;
