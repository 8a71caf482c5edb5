import { ListenerCall as Call } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { CallHost } from "../../gen/ts/sideflow/v1/workflow_engine_pb.js";
import { Refusal } from "../core/errors.js";
import { writeJson } from "../core/json/write.js";
import type { HostHub } from "../host/hub.js";
import type { Audience } from "../host/switchboard.js";
import * as wire from "../host/wire/callbacks.js";
import { nodeResultMessage, workflowErrorMessage } from "../host/wire/workflow.js";
import type { ListenerCall, StatelessHost } from "../workflow/stateless/host.js";
import type { CallContext } from "./service.js";

const CALLS: Record<ListenerCall["kind"], Call> = {
  workflowStarted: Call.WORKFLOW_STARTED,
  nodeEntered: Call.NODE_ENTERED,
  nodeCompleted: Call.NODE_COMPLETED,
  edgeFollowed: Call.EDGE_FOLLOWED,
  workflowCompleted: Call.WORKFLOW_COMPLETED,
  workflowFailed: Call.WORKFLOW_FAILED,
  workflowCancelled: Call.WORKFLOW_CANCELLED,
};

/** The callbacks of one stateless call. All go to the host that it names, and fail the call if that host is lost. */
export function statelessHost(hub: HostHub, named: CallHost | undefined, context: CallContext): StatelessHost {
  const { signal, traceparent } = context;
  const { switchboard, options } = hub;
  const { hostId = "", errorHandler = "", notifyListeners = false } = named ?? {};
  const host = switchboard.hosts.get(hostId);
  const lost = (): Refusal => new Refusal("unavailable", "HOST_LOST", `Host ${hostId} is not attached`);
  if (hostId && !host) throw lost();
  const audience: Audience = { key: hostId, hosts: () => (host && switchboard.hosts.has(hostId) ? [host] : []), lost };
  const ask = async (request: wire.CallbackRequest): Promise<wire.Outcome> =>
    (await switchboard.ask(request, audience, { id: options.newId(), signal, traceparent })).outcome;

  const execute: StatelessHost["execute"] = async (request) => {
    const mayHaveIt = host?.hello.executorProvider || host?.lists({ kind: "executor", name: request.actionType });
    return mayHaveIt ? wire.readExecuteAnswer(await ask(wire.executeCallback(request))) : { kind: "noExecutor" };
  };

  function handlerNamed(handler: string): StatelessHost["handleError"] {
    if (handler === "" || handler === "fail") return undefined;
    if (handler === "retry") {
      return async ({ policy }) => ({
        kind: "resolution",
        resolution: { action: policy ? "RETRY" : "FAIL", targetNodeId: null },
      });
    }
    if (!host?.lists({ kind: "handler", name: handler })) throw notOffered(`the error handler "${handler}"`);
    return async (request) => wire.readHandlerAnswer(await ask(wire.handleErrorCallback({ ...request, handler })));
  }

  const notify: StatelessHost["notify"] = async (call) => {
    const outcome = await ask(notifyCallback(call));
    if (outcome.case === "notified") return undefined;
    const fault = wire.readFault(outcome);
    options.log.warn("A listener threw", { hostId, call: call.kind, type: fault.thrown.type });
    return fault;
  };

  if (notifyListeners && !host?.hello.listener) throw notOffered("listeners");
  return { execute, handleError: handlerNamed(errorHandler), notify: notifyListeners ? notify : undefined };
}

function notOffered(what: string): Refusal {
  return new Refusal("invalid", "NOT_OFFERED", `The call asks for ${what}, which its host does not offer`);
}

function notifyCallback(call: ListenerCall): wire.CallbackRequest {
  return {
    case: "notify",
    value: {
      call: CALLS[call.kind],
      instanceJson: writeJson(call.instance),
      nodeJson: "node" in call ? writeJson(call.node) : undefined,
      edgeJson: "edge" in call ? writeJson(call.edge) : undefined,
      result: "result" in call ? nodeResultMessage(call.result) : undefined,
      error: "error" in call ? workflowErrorMessage(call.error ?? undefined) : undefined,
    },
  };
}
