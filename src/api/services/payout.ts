import { ItemState, MinAda, PayoutService } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { nameOf } from "../../host/wire/enums.js";
import type { Engine } from "../../runtime/engine.js";
import { type Service, service } from "../service.js";
import { payoutMessage, receiptMessage } from "../wire/payout.js";
import {
  invalid,
  nextPageToken,
  optionalId,
  readCaller,
  readPageSize,
  readPageToken,
  requiredText,
} from "../wire/requests.js";

export function payoutService(engine: Engine): Service {
  const { payouts } = engine;
  const read = async (id: string): Promise<ReturnType<typeof payoutMessage>> => payoutMessage(await payouts.get(id));
  return service(PayoutService, {
    async draftPayout(request, context) {
      const key = requiredText("key", optionalId("key", request.key));
      const fromRef = requiredText("from_ref", optionalId("from_ref", request.fromRef));
      const minAda = nameOf(MinAda, request.minAda || MinAda.REFUSE);
      if (!minAda) throw invalid("min_ada", `is ${request.minAda}, which is no rule for small outputs`);
      const { id, created } = await payouts.draft(key, { fromRef, minAda }, readCaller(request, context));
      return { payout: await read(id), created };
    },

    async addPayoutItems(request, context) {
      const { problems, itemCount } = await payouts.addItems(
        request.payoutId,
        request.items,
        readCaller(request, context),
      );
      return { problems: [...problems], itemCount };
    },

    async sealPayout(request, context) {
      await payouts.seal(request.payoutId, request.itemCount, readCaller(request, context));
      return { payout: await read(request.payoutId) };
    },

    async previewPayout({ payoutId }, { signal }) {
      const { totals, shortfall, ...figures } = await payouts.preview(payoutId, signal);
      return { ...figures, totals: [...totals], shortfall: [...shortfall] };
    },

    async executePayout(request, context) {
      const started = await payouts.execute(
        request.payoutId,
        requiredText("digest", request.digest),
        readCaller(request, context),
      );
      return { payout: await read(request.payoutId), started };
    },

    getPayout: async ({ payoutId }) => ({ payout: await read(payoutId) }),

    async listReceipts(request) {
      const pageSize = readPageSize(request.pageSize);
      const states = request.states.map((state) => {
        const name = nameOf(ItemState, state);
        if (!name) throw invalid("states", `holds ${state}, which is no state of an item`);
        return name;
      });
      const receipts = await payouts.receipts(request.payoutId, readPageToken(request.pageToken, 0), pageSize, states);
      return { receipts: receipts.map(receiptMessage), nextPageToken: nextPageToken(receipts, pageSize) };
    },

    async retryPayoutItems(request, context) {
      await engine.retryItems(request.payoutId, request.itemIds, readCaller(request, context));
      return { payout: await read(request.payoutId) };
    },
  });
}
