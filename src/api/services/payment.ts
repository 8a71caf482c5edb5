import { PaymentService } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { Refusal } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { hasEnded } from "../../core/run.js";
import type { Engine } from "../../runtime/engine.js";
import type { PaymentView } from "../../runtime/queue/payments.js";
import type { RunReader } from "../run-reader.js";
import { type CallContext, type Service, service } from "../service.js";
import { paymentMessage } from "../wire/payout.js";
import { invalid, optionalId, readCaller, readPayer, readWaitMs, requiredText } from "../wire/requests.js";

export function paymentService({ payments, executions, runtime }: Engine, reader: RunReader): Service {
  /** A repeat under another reference ends at once, and the wait then goes on for the payment that it repeats. */
  async function awaited(view: PaymentView, untilMs: number, context: CallContext): Promise<PaymentView> {
    const { runId, fromRef } = view;
    const leftMs = untilMs - runtime.ports.clock.nowMs();
    if (hasEnded(view.state) || leftMs <= 0) return view;
    const later = await reader.whenEnded(runId, leftMs, context, () => payments.view(runId, fromRef));
    return later.runId === runId ? later : awaited(later, untilMs, context);
  }

  return service(PaymentService, {
    async sendPayment(request, context) {
      const { item } = request;
      if (!item) throw invalid("item", "is required");
      const fromRef = readPayer(request);
      const untilMs = runtime.ports.clock.nowMs() + (readWaitMs("wait", request.wait) ?? 0);
      optionalId("item.id", item.id);
      const { runId, created } = await payments.send({ fromRef, item }, readCaller(request, context));
      return { payment: paymentMessage(await awaited(await payments.view(runId, fromRef), untilMs, context)), created };
    },

    async sendPayments(request, context) {
      const { items } = request;
      if (items.length > LIMITS.pageSize)
        throw invalid("items", `has ${items.length}; the limit is ${LIMITS.pageSize}`);
      const [fromRef, caller] = [readPayer(request), readCaller(request, context)];
      context.countAs(Math.max(1, items.length));
      const outcomes = await Promise.all(
        items.map(async (item, index) => {
          try {
            optionalId("id", item.id);
            return paymentMessage(await payments.view((await payments.send({ fromRef, item }, caller)).runId, fromRef));
          } catch (error) {
            // If the store or the backend has failed, the payment may or may not be stored. So the whole call is to be repeated.
            if (!(error instanceof Refusal) || error.kind === "unavailable") throw error;
            return { index, code: error.code, message: error.message };
          }
        }),
      );
      return {
        payments: outcomes.flatMap((outcome) => ("index" in outcome ? [] : outcome)),
        problems: outcomes.flatMap((outcome) => ("index" in outcome ? outcome : [])),
      };
    },

    async getPayment(request) {
      const fromRef = readPayer(request);
      const runId = await payments.runIdOf(fromRef, requiredText("id", optionalId("id", request.id)));
      return { payment: paymentMessage(await payments.view(runId, fromRef)) };
    },

    async listWalletEntries() {
      const { wallets } = executions.context;
      const pinned = await wallets.known();
      const entries = wallets.rules.map(async ({ ref, address, script, onlyThrough = [] }) => ({
        ref,
        address: pinned.find((wallet) => wallet.ref === ref)?.address,
        isPinnedBySetting: (address ?? script) !== undefined,
        untrustedNames: await runtime.registry.untrustedUnder(onlyThrough),
      }));
      return { entries: await Promise.all(entries) };
    },
  });
}
