import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { Duration } from "@bufbuild/protobuf/wkt";
import {
  ItemState,
  type ListReceiptsRequest,
  MinAda,
  PayoutSchema,
  PayoutService,
  ReceiptSchema,
} from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { ItemPlace } from "../../core/ports/store.js";
import { nameOf } from "../../host/wire/enums.js";
import type { Item } from "../../payout/item.js";
import type { Engine } from "../../runtime/engine.js";
import type { Draft } from "../../runtime/payout/payouts.js";
import { type Service, service } from "../service.js";
import { earlierPayoutMessages, payoutMessage, previewMessage, receiptMessage } from "../wire/payout.js";
import { receiptTable } from "../wire/receipt-table.js";
import {
  invalid,
  nextPageToken,
  optionalId,
  readCaller,
  readPageSize,
  readPageToken,
  readPairToken,
  readPayer,
  readWaitMs,
  requiredText,
} from "../wire/requests.js";

interface ReceiptsPage {
  readonly receipts: MessageInitShape<typeof ReceiptSchema>[];
  readonly nextPageToken: string;
}

export function payoutService(engine: Engine): Service {
  const { payouts } = engine;
  const read = async (id: string): Promise<ReturnType<typeof payoutMessage>> => payoutMessage(await payouts.get(id));
  async function listReceipts(request: ListReceiptsRequest): Promise<ReceiptsPage> {
    const pageSize = readPageSize(request.pageSize);
    const states = request.states.map((state) => {
      const name = nameOf(ItemState, state);
      if (!name || name === "FAILED") throw invalid("states", `holds ${state}, which is no state of a payout's item`);
      return name;
    });
    const receipts = await payouts.receipts(request.payoutId, readPageToken(request.pageToken, 0), pageSize, states);
    return { receipts: receipts.map(receiptMessage), nextPageToken: nextPageToken(receipts, pageSize) };
  }
  return service(PayoutService, {
    async draftPayout(request, context) {
      const key = requiredText("key", optionalId("key", request.key));
      const name = optionalId("name", request.name);
      const { id, created } = await payouts.draft(key, { name, ...readTerms(request) }, readCaller(request, context));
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

    previewPayout: async ({ payoutId }, { signal }) => previewMessage(await payouts.preview(payoutId, signal)),

    async *dryRunPayout(requests, { signal }) {
      const iterator = requests[Symbol.asyncIterator]();
      const first = await iterator.next();
      if (first.done) throw invalid("from_ref", "is required");
      async function* chunks(): AsyncGenerator<readonly Item[]> {
        for (let next = first; !next.done; next = await iterator.next()) yield next.value.items;
      }
      for await (const { problems, preview } of payouts.dryRun(readTerms(first.value), chunks(), signal))
        yield { problems: [...problems], preview: preview && previewMessage(preview) };
    },

    async listEarlierItems(request) {
      const { itemIds, addresses, pageToken } = request;
      const pageSize = readPageSize(request.pageSize);
      const query = { fromRef: readPayer(request), itemIds, addresses };
      const items = await payouts.earlierItems(query, readItemPlace(pageToken), pageSize);
      const last = items[pageSize - 1];
      return { payouts: earlierPayoutMessages(items), nextPageToken: last && `${last.runPosition}.${last.index}` };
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

    listReceipts,

    async exportReceipts({ page }) {
      if (!page) throw invalid("page", "is required");
      // Most sidecars never need the library.
      const { csvLines } = await import("../wire/csv.js");
      const payout = create(PayoutSchema, await read(page.payoutId));
      const listed = await listReceipts(page);
      const receipts = listed.receipts.map((receipt) => create(ReceiptSchema, receipt));
      const rows = receiptTable(payout, receipts).slice(page.pageToken ? 1 : 0);
      return { csv: rows.length > 0 ? `${csvLines(rows).join("\n")}\n` : "", nextPageToken: listed.nextPageToken };
    },

    async retryPayoutItems(request, context) {
      await engine.payouts.retry(request.payoutId, request.itemIds, readCaller(request, context));
      return { payout: await read(request.payoutId) };
    },
  });
}

function readTerms(request: { readonly fromRef: string; readonly minAda: MinAda; readonly window?: Duration }): Draft {
  const fromRef = readPayer(request);
  const minAda = nameOf(MinAda, request.minAda || MinAda.REFUSE);
  if (!minAda) throw invalid("min_ada", `is ${request.minAda}, which is no rule for small outputs`);
  const windowMs = readWaitMs("window", request.window);
  if (windowMs !== undefined && windowMs < 1_000) throw invalid("window", "is less than a second");
  return { fromRef, minAda, windowMs };
}

function readItemPlace(pageToken: string): ItemPlace | undefined {
  const pair = readPairToken(pageToken);
  return pair && { runPosition: pair[0], index: pair[1] };
}
