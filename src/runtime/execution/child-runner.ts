/** Executions as the children of workflows. */
import { Refusal } from "../../core/errors.js";
import { type ChildReport, hasEnded } from "../../core/run.js";

import type { Flow } from "../../txflow/document/flow.js";
import type { Execution } from "../../txflow/execution/execution.js";
import { childOutput } from "../../txflow/execution/result-json.js";
import { reportOf } from "../../txflow/execution/summary.js";
import type { Change, Decide } from "../run-type.js";
import type { ChildRequest, ChildRunner } from "../workflow/children.js";
import { type Context, decideOn, type ExecutionRun, type ExecutionType } from "./context.js";
import type { Executions } from "./executions.js";
import { bindingsDigest, start } from "./start.js";

type Answer = Awaited<ReturnType<ChildRunner["run"]>>;

export function childRunner(context: Context, type: ExecutionType, executions: Executions): ChildRunner {
  const { runtime, driverId, secrets } = context;
  const exists = async (id: string): Promise<boolean> => (await runtime.ports.store.run(id)) !== undefined;

  async function create({ id, parentId, requestId, flow, bindings, caller }: ChildRequest): Promise<Answer> {
    const parent = { id: parentId, askId: requestId };
    const claim = await start(context, type, {
      source: { name: flow },
      bindings,
      executionId: id,
      parent,
      caller,
    });
    return claim.outcome === "REFUSED" ? refused(claim.error) : undefined;
  }

  function reuse({ id, requestId: askId, bindings, caller }: ChildRequest): Promise<Answer> {
    const decide: Decide<Flow, Execution, Change<Execution, Answer>> = (run, turn) => {
      const { state } = run;
      // The child may have failed since this very request started it, and that must be reported, not resumed.
      if (state.askId === askId) return { reply: undefined };
      if (state.request.bindingsDigest === bindingsDigest(context, bindings, state.request.secrets.length > 0)) {
        return { ...decideOn(run, { kind: "resume", driverId, askId }, turn), reply: undefined };
      }
      if (hasEnded(state.state) && !reportOf(state).mayHavePaid) return { reply: { kind: "replace" } };
      const message = `The child ${id} was started with other bindings, and has paid or may still pay`;
      return { reply: refused({ code: "TXFLOW_IDEMPOTENCY_CONFLICT", message }) };
    };
    return runtime.runs.update(type, id, decide, caller);
  }

  async function report(run: ExecutionRun): Promise<ChildReport> {
    const summary = reportOf(run.state);
    return summary.state === "COMPLETED"
      ? { ...summary, output: childOutput(await executions.resultOf(run)) }
      : summary;
  }

  return {
    async run(request) {
      try {
        return await ((await exists(request.id)) ? reuse(request) : create(request));
      } catch (error) {
        // A backend that is down is no fault of the request, so the parent's effect is tried again.
        if (error instanceof Refusal && error.kind !== "unavailable") return refused(error);
        throw error;
      }
    },
    async cancel(request) {
      const caller = { ...request.caller, reason: "its parent workflow no longer wants it" };
      if (await exists(request.id)) await executions.cancel(request.id, caller);
    },
    report: async (request) => ((await exists(request.id)) ? runtime.runs.read(type, request.id, report) : undefined),
    onBindingsWanted(find) {
      secrets.findParentBindings = find;
    },
  };
}

function refused({ code, message }: { readonly code: string; readonly message: string }): Answer {
  return { kind: "refused", message: `${code}: ${message}` };
}
