import type { JsonObject } from "../../core/json/value.js";
import type { Call } from "../../core/ports/hosts.js";
import type { Caller, ChildReport } from "../../core/run.js";
import { childIdOf } from "../../workflow/durable/children.js";
import type { ChildAnswer, ChildEffect } from "../../workflow/durable/contract.js";
import { childWakeKey, type Ports } from "../run-type.js";
import { applyOutcome, type WorkflowJob, type WorkflowPerformer } from "./run.js";

export interface ChildRequest {
  readonly id: string;
  readonly parentId: string;
  /** The same for every repeat of this request. */
  readonly requestId: string;
  readonly actionType: string;
  /** Stays the same until a visit to the node completes. */
  readonly key: string;
  readonly flow: string;
  /** What the parent pinned for `flow`. Without it, the name's latest is run. */
  readonly flowDigest?: string;
  readonly bindings: JsonObject;
  /** By parameter, the references by which hosts give the sensitive values. */
  readonly secretRefs?: ReadonlyMap<string, string>;
  /** The reference whose host the request has waited for, if it has waited. */
  readonly needsRef?: string;
  /** Names the parent's effect. Otherwise a start could land after a cancel had taken the child for never started. */
  readonly caller: Caller;
}

/** Gives nothing once the parent has let go of the child. */
export type FindBindings = (parentId: string, childId: string) => Promise<JsonObject | undefined>;

/** A kind of run that an action can have as its child. */
export interface ChildRunner {
  /** Starts the child or, if it stopped short of completing, resumes it. Gives an answer only if it does neither. */
  run(request: ChildRequest, call: Call): Promise<Exclude<ChildAnswer, { kind: "report" }> | undefined>;
  cancel(request: ChildRequest): Promise<void>;
  /** Absent if the child was never started. */
  report(request: ChildRequest): Promise<ChildReport | undefined>;
  /** Names where a child finds a sensitive value again that it has no reference for, as those of unpinned runs do. */
  onBindingsWanted?(find: FindBindings): void;
}

const NEVER_STARTED: ChildReport = { state: "CANCELLED", liveAttempts: [], mayHavePaid: false };
/** The cursor of an effect whose child has been told what is wanted. From then on the effect only reports. */
const TOLD = 1;

/** Gives each child to the runner for its action type, or else to `usual`. */
export function routeChildren(usual: ChildRunner, others: Readonly<Record<string, ChildRunner>>): ChildRunner {
  const runnerOf = ({ actionType }: ChildRequest): ChildRunner => others[actionType] ?? usual;
  return {
    ...usual,
    run: (request, call) => runnerOf(request).run(request, call),
    cancel: (request) => runnerOf(request).cancel(request),
    report: (request) => runnerOf(request).report(request),
  };
}

export function childRequest(parentId: string, effect: ChildEffect): ChildRequest {
  const { askId: requestId, actionType, key, flow = "", flowDigest, bindings, secretRefs, needsRef } = effect;
  const caller = { cause: { runId: parentId, effectId: effect.id } };
  const id = childIdOf(parentId, effect);
  return { id, parentId, requestId, actionType, key, flow, flowDigest, bindings, secretRefs, needsRef, caller };
}

export function childPerformer({ store }: Ports, runner: ChildRunner): WorkflowPerformer<ChildEffect> {
  async function tell(job: WorkflowJob<ChildEffect>, request: ChildRequest): Promise<ChildAnswer | undefined> {
    if (job.effect.want === "run") return runner.run(request, job);
    await runner.cancel(request);
    return undefined;
  }

  return {
    place: (effect, parentId) =>
      effect.needsRef === undefined
        ? { wakeKey: childWakeKey(childIdOf(parentId, effect)) }
        : { offer: { kind: "resource", name: effect.needsRef } },
    async perform(job) {
      const request = childRequest(job.run.record.id, job.effect);
      const refusal = job.cursor === TOLD ? undefined : await tell(job, request);
      const answer = refusal ?? { kind: "report", report: (await runner.report(request)) ?? NEVER_STARTED };
      await applyOutcome(store, job, { kind: "child", answer });
      return { cursor: TOLD };
    },
    describe({ want, nodeId, visitId, ...child }, { record }) {
      const subject = childIdOf(record.id, child);
      const description = `the child run ${subject} to ${want === "run" ? "end" : "stop, and its transactions to settle"}`;
      return { kind: "CHILD", description, subject, nodeId, visitId };
    },
  };
}
