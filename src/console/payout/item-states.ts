import { ItemState, type Payout } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import type { Tone } from "../parts/text.js";

export const ITEM_TONES: Record<ItemState, Tone> = {
  [ItemState.UNSPECIFIED]: "quiet",
  [ItemState.PENDING]: "busy",
  [ItemState.PAID]: "good",
  [ItemState.EXPIRED]: "warning",
  [ItemState.CANCELLED]: "quiet",
  [ItemState.RECOVERY_REQUIRED]: "danger",
  [ItemState.FAILED]: "danger",
};

export function countsOf({ counts }: Payout): [state: ItemState, items: number][] {
  return [
    [ItemState.PAID, counts?.paid ?? 0],
    [ItemState.PENDING, counts?.pending ?? 0],
    [ItemState.RECOVERY_REQUIRED, counts?.recoveryRequired ?? 0],
    [ItemState.EXPIRED, counts?.expired ?? 0],
    [ItemState.CANCELLED, counts?.cancelled ?? 0],
  ];
}
