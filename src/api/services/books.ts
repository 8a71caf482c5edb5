import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampMs } from "@bufbuild/protobuf/wkt";
import { BooksService, type FoundPaymentSchema, type MovementSchema } from "../../../gen/ts/sideflow/v1/books_pb.js";
import { ItemState } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { LIMITS } from "../../core/limits.js";
import { refusingIfUnanswered } from "../../core/ports/chain.js";
import { addressOf } from "../../runtime/books/address.js";
import { readBalance } from "../../runtime/books/balance.js";
import { type Finding, find } from "../../runtime/books/find.js";
import { readStatement, type StatementLine } from "../../runtime/books/statement.js";
import type { Context } from "../../runtime/execution/context.js";
import type { Lifecycle } from "../lifecycle.js";
import { RUN_KINDS } from "../run-reader.js";
import { type Service, service } from "../service.js";
import { timestampMessage } from "../wire/common.js";
import { fundsMessage, quantitiesMessage } from "../wire/deposit.js";
import { invalid, optionalId, requiredText } from "../wire/requests.js";

const DEFAULT_LIMIT = 100;
/** A workflow's payment has its run's id as its own, which may be longer than a caller's may be. */
const MAX_TEXT_BYTES = 4 * LIMITS.idBytes;

export function booksService(context: Context, lifecycle: Lifecycle): Service {
  return service(BooksService, {
    async getBalance({ ref }, { signal }) {
      const address = await addressOf(context, readRef(ref), signal);
      const { held, reserved, outgoing, incoming, available, cap, capLeft } = await refusingIfUnanswered(
        readBalance(context, address),
      );
      return {
        address,
        held: fundsMessage(held),
        reserved: fundsMessage(reserved),
        outgoing: fundsMessage(outgoing),
        incoming: fundsMessage(incoming),
        available: fundsMessage(available),
        cap: quantitiesMessage(cap),
        capLeft: quantitiesMessage(capLeft),
      };
    },

    streamStatement: ({ ref, since, until }, call) =>
      lifecycle.stream(call.signal, async function* (signal) {
        if (!since) throw invalid("since", "is required");
        const period = { sinceMs: timestampMs(since), untilMs: until ? timestampMs(until) : Infinity };
        if (period.untilMs <= period.sinceMs) throw invalid("until", "must be later than since");
        const address = await addressOf(context, readRef(ref), signal);
        for await (const lines of readStatement(context, address, period, signal))
          yield { movements: lines.map(movementMessage) };
      }),

    async findPayments(request) {
      const text = requiredText("text", optionalId("text", request.text, MAX_TEXT_BYTES));
      const limit = request.limit || DEFAULT_LIMIT;
      if (limit > LIMITS.pageSize) throw invalid("limit", `is ${limit}, but may be at most ${LIMITS.pageSize}`);
      const found = await find(context, text, limit + 1);
      return { payments: found.slice(0, limit).map(foundMessage), hasMore: found.length > limit };
    },
  });
}

function readRef(ref: string): string {
  return requiredText("ref", optionalId("ref", ref));
}

function movementMessage(line: StatementLine): MessageInitShape<typeof MovementSchema> {
  const { timeMs, txHash, blockHeight, counterparty, amounts, feeLovelace, runId, itemId, approvers } = line;
  return {
    time: timestampMessage(timeMs),
    transactionHash: txHash,
    blockHeight: BigInt(blockHeight),
    counterparty,
    amount: fundsMessage(amounts),
    feeLovelace,
    runId,
    itemId,
    approvers: [...approvers],
  };
}

function foundMessage(finding: Finding): MessageInitShape<typeof FoundPaymentSchema> {
  const { kind, createdMs, amounts, state, txHash, blockHeight, ...rest } = finding;
  return {
    ...rest,
    kind: RUN_KINDS[kind],
    createdAt: timestampMessage(createdMs),
    amount: fundsMessage(amounts),
    state: ItemState[state],
    transactionHash: txHash,
    blockHeight: blockHeight === undefined ? undefined : BigInt(blockHeight),
  };
}
