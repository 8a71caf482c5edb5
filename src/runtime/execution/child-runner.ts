/** Executions as the children of workflows. */
import { Refusal } from "../../core/errors.js";
import type { Call } from "../../core/ports/hosts.js";
import { type ChildReport, hasEnded } from "../../core/run.js";

import type { Flow } from "../../txflow/document/flow.js";
import type { Execution } from "../../txflow/execution/execution.js";
import { childOutput } from "../../txflow/execution/result-json.js";
import { reportOf } from "../../txflow/execution/summary.js";
import type { Change, Decide } from "../run-type.js";
import type { ChildRequest, ChildRunner } from "../workflow/children.js";
import { revealBindings } from "./child-secrets.js";
import { type Context, decideOn, type ExecutionRun, type ExecutionType } from "./context.js";
import type { Executions } from "./executions.js";
import { bindingsDigest, start, withRefs } from "./start.js";

type Answer = Awaited<ReturnType<ChildRunner["run"]>>;

export function childRunner(context: Context, type: ExecutionType, executions: Executions): ChildRunner {
  const { runtime, driverId, secrets } = context;
  const exists = async (id: string): Promise<boolean> => (await runtime.ports.store.run(id)) !== undefined;

  async function create(request: ChildRequest, call: Call): Promise<Answer> {
    const { id, parentId, requestId, flow, flowDigest, secretRefs, caller } = request;
    const digest = flowDigest ?? (await runtime.definitions.byName(type, flow)).digest;
    const { definition } = await runtime.definitions.byDigest(type, digest);
    const revealed = await revealBindings(runtime.ports.hosts, definition, request, call);
    if (revealed.kind !== "revealed") return revealed;
    const claim = await start(context, type, {
      source: { digest },
      bindings: revealed.bindings,
      secureBindingRefs: secretRefs,
      executionId: id,
      parent: { id: parentId, askId: requestId },
      caller,
    });
    if (claim.outcome !== "REFUSED") return undefined;
    const isOutdated = digest !== (await runtime.ports.store.latestDigest(type.kind, flow));
    const advice = `. This run keeps the ${flow} that it started with; start a new run to use the one registered since`;
    return refused({ code: claim.error.code, message: claim.error.message + (isOutdated ? advice : "") });
  }

  function reuse(request: ChildRequest): Promise<Answer> {
    const { id, requestId: askId, caller } = request;
    const bindings = withRefs(request.bindings, request.secretRefs);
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
    async run(request, call) {
      try {
        return await ((await exists(request.id)) ? reuse(request) : create(request, call));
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
