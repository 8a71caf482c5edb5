import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { StartOutcome, TxFlowService, UnknownFields } from "../../../gen/ts/sideflow/v1/txflow_pb.js";
import { hasErrors } from "../../core/diagnostic.js";
import { readObject } from "../../core/json/data.js";
import { blockRefMessage } from "../../host/wire/chain.js";
import { nameOf } from "../../host/wire/enums.js";
import { summarizeWallet } from "../../runtime/chain/wallet-summary.js";
import type { Executions } from "../../runtime/execution/executions.js";
import { parsingFlow } from "../../txflow/document/parse.js";
import type { RunReader } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { diagnosticMessages, timestampMessage } from "../wire/common.js";
import { resultMessage } from "../wire/execution.js";
import { readCaller, readSource, readWaitMs, requiredText } from "../wire/requests.js";

export function txFlowService(executions: Executions, reader: RunReader): Service {
  return service(TxFlowService, {
    async registerTxFlow({ document }, { role, tokenName }) {
      const { diagnostics, ...registered } = await executions.register(document, { role, tokenName });
      return { ...registered, diagnostics: diagnosticMessages(diagnostics) };
    },

    async parseTxFlow({ document, unknownFields }) {
      const { flow, diagnostics } = await executions.context.runtime.pacer.read(
        document,
        parsingFlow(document, { unknownFields: nameOf(UnknownFields, unknownFields) }),
      );
      return {
        valid: !hasErrors(diagnostics),
        diagnostics: diagnosticMessages(diagnostics),
        name: flow?.name,
        stepIds: flow?.steps.map(({ id }) => id),
      };
    },

    async preflightTxFlow({ flow, bindingsJson }) {
      const request = { source: readSource(flow), bindings: readObject("The bindings", bindingsJson) };
      const { diagnostics, definitionFingerprint, spendingIdentities = [] } = await executions.preflight(request);
      return {
        valid: !hasErrors(diagnostics),
        diagnostics: diagnosticMessages(diagnostics),
        definitionFingerprint,
        spendingIdentities: [...spendingIdentities],
      };
    },

    async startTxFlow(request, context) {
      const waitMs = readWaitMs("wait", request.wait);
      const { outcome, result } = await executions.start({
        source: readSource(request.flow),
        bindings: readObject("The bindings", request.bindingsJson),
        executionId: request.executionId || undefined,
        keyNamespace: request.keyNamespace || undefined,
        key: request.key || undefined,
        spendingIdentities: request.spendingIdentities,
        allowConcurrentSpending: request.allowConcurrentSpending,
        secureBindingRefs: new Map(Object.entries(request.secureBindingRefs)),
        retryOnTimeout: request.retryOnTimeout,
        retryOnNetworkError: request.retryOnNetworkError,
        caller: readCaller(request, context),
      });
      const id = result.executionId;
      const waits = waitMs && outcome !== "REFUSED";
      const latest = waits ? await reader.whenEnded(id, waitMs, context, () => executions.result(id)) : result;
      return { outcome: StartOutcome[outcome], result: resultMessage(latest) };
    },

    getExecution: async ({ executionId }) => ({ result: resultMessage(await executions.result(executionId)) }),

    async getChainTip() {
      const { network, tip, slotLengthMs, slotZeroMs } = await executions.chainTip();
      const tipTime = timestampMessage(slotZeroMs === undefined ? undefined : slotZeroMs + tip.slot * slotLengthMs);
      return { network, tip: blockRefMessage(tip), slotLength: durationFromMs(slotLengthMs), tipTime };
    },

    getWallet: async ({ ref }, { signal }) => summarizeWallet(executions.context, requiredText("ref", ref), signal),
  });
}
