import type { RunKind } from "../../src/core/run.js";
import type { GeneratedFlow } from "../generate/txflow.js";
import type { View } from "../world/facts.js";

/** The people and programs that use one kind of run. To simulate another kind, write one and add it to the scenario. */
export interface Workload {
  readonly kind: RunKind;
  /** Registers definitions, and resolves once all its runs have been started. */
  start(): Promise<void>;
  /** Once all is at rest: makes again the calls that it does not make through `Client.request`. */
  repeat?(): Promise<void>;
  /** Shows the checkers what a view leaves out. */
  inspect?(view: View): Promise<void>;
  /** Gives a run what it waits for from outside. Tells whether there was anything to give. */
  attend(view: View): Promise<boolean>;
  /** Makes an operator's call, whether or not this is a good moment for it. */
  interfere(view: View): Promise<unknown>;
}

/** A run that an application means to start. */
export interface Order {
  readonly runId: string;
  readonly key?: string;
  /** What each of its steps, or of its children's, is to pay. */
  readonly lovelace: bigint;
  /** Of an execution. */
  readonly flow?: GeneratedFlow;
  readonly spendingIdentities?: readonly string[];
  /** Of a workflow. */
  readonly handler: string;
}

/** What a workload whose runs have children needs of the others. */
export interface Parenting {
  /** Gives another caller the chance to start an execution under a child's id. */
  mayTakeId(childId: string): Promise<void>;
  sealedPayout?(): Promise<Sealed>;
}

/** The inputs of an action that executes a payout. */
export interface Sealed {
  readonly payoutId: string;
  readonly digest: string;
}
