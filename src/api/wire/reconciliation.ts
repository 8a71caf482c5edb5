import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ReconciliationSchema } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import type { Reconciliation } from "../../runtime/restore/reconciler.js";
import { timestampMessage } from "./common.js";

/** So many fit in one message. */
const MAX_LISTED = 10_000;

export function reconciliationMessage({
  hold,
  discoveries,
  problem,
}: Reconciliation): MessageInitShape<typeof ReconciliationSchema> {
  const byUrgency = discoveries.toSorted((a, b) => Number(a.runId !== undefined) - Number(b.runId !== undefined));
  const listed = byUrgency.slice(0, MAX_LISTED).sort((a, b) => a.height - b.height);
  return {
    hold: hold && {
      active: hold.endedMs === undefined,
      cause: hold.cause,
      since: timestampMessage(hold.sinceMs),
      untilSlot: hold.untilSlot === undefined ? undefined : BigInt(hold.untilSlot),
      endedAt: timestampMessage(hold.endedMs),
      releasedBy: hold.release?.tokenName ?? hold.release?.actor,
      releaseReason: hold.release?.reason,
    },
    transactions: listed.map(({ hash, address, height, runId, isReleased }) => ({
      transactionHash: hash,
      wallet: address,
      blockHeight: BigInt(height),
      runId,
      holdsWallet: runId === undefined && !isReleased,
    })),
    problem,
  };
}
