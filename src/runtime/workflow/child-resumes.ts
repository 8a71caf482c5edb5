import { Refusal } from "../../core/errors.js";
import { sleep } from "../../core/ports/clock.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import { childIdOf, endsWait } from "../../workflow/durable/children.js";
import type { WorkflowEffect } from "../../workflow/durable/contract.js";
import type { Runtime } from "../runtime.js";
import { type ChildRunner, childRequest } from "./children.js";
import type { WorkflowType } from "./workflow-type.js";

const TRIES = 20;
/** Between tries, after the first few. Another sidecar may be in the middle of reading the child for its parent. */
const PAUSE_MS = 50;
const QUICK_TRIES = 3;

/**
 * A parent that is told of its child's failure may pay by another way. So an operator resumes a child only if its parent
 * is sure to see that: the parent still waits, and the child is not in a state that would end the wait.
 */
export class ChildResumes {
  constructor(
    private readonly runtime: Runtime,
    private readonly type: WorkflowType,
    private readonly children: ChildRunner,
  ) {}

  /** `resume` commits in the name of the caller that it is given, which fails if either run has moved meanwhile. */
  async ifAwaited(runId: string, caller: Caller, resume: (caller: Caller) => Promise<void>): Promise<void> {
    for (let tries = 1; tries <= TRIES; tries++) {
      try {
        return await resume({ ...caller, ...(await this.#conditionsFor(runId)) });
      } catch (error) {
        if (!(error instanceof CommitConflict) || !["revision", "closed"].includes(error.reason)) throw error;
      }
      if (tries >= QUICK_TRIES) await sleep(this.runtime.ports.clock, PAUSE_MS);
    }
    throw new Refusal("unavailable", "CHILD_BUSY", `Run ${runId} or its parent is in the middle of a step; call again`);
  }

  async #conditionsFor(runId: string): Promise<Pick<Caller, "cause" | "revision">> {
    const { runs } = this.runtime;
    const { parentId, state, revision } = await runs.read(undefined, runId, ({ record }) => record);
    if (parentId === undefined || state === "COMPLETED") return {};
    const parent = await runs.read(this.type, parentId, (run) => run);
    const effect = (parent.effects as readonly WorkflowEffect[]).find(
      (effect) => effect.kind === "child" && childIdOf(parentId, effect) === runId,
    );
    if (effect?.kind !== "child") {
      const hasEndedForGood = parent.state.status === "completed" || parent.state.status === "cancelled";
      if (hasEndedForGood) return {};
    } else if (effect.want === "run") {
      const request = childRequest(parentId, effect);
      const report = await this.children.report(request);
      if (report?.state === "COMPLETED" || (report && !endsWait("run", report))) return { ...request.caller, revision };
    }
    const message = `Workflow ${parentId} no longer waits for this child, and would not see it pay. Retry that workflow`;
    throw new Refusal("wrong-state", "CHILD_NOT_AWAITED", message);
  }
}
