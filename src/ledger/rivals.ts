/**
 * Blocks list only hashes, so a stranger's spend of our input has to be asked of the backend's index. That only saves
 * time, since the body would expire anyway. So the questions are few, however many bodies are live.
 */
import type { Address, Utxo } from "../core/chain/values.js";
import { type Bodies, type Body, isLive } from "./body.js";

const QUESTIONS_PER_WALLET = 4;

export interface Suspect {
  readonly body: Body;
  readonly input: Utxo;
}

/**
 * The number of the round of questions that falls after `pointHeight` and by `tipHeight`, if one does. There are two
 * rounds in a settlement depth, since a rival counts only once it is that deep.
 */
export function roundBetween(pointHeight: number, tipHeight: number, settlementDepth: number): number | undefined {
  const roundAt = (height: number): number => Math.floor(height / Math.ceil(settlementDepth / 2));
  return roundAt(tipHeight) > roundAt(pointHeight) ? roundAt(tipHeight) : undefined;
}

/** The inputs to ask about in this round. Each round takes the next few of each wallet, so all have their turn. */
export function suspectsAt(bodies: Bodies, tipHeight: number, round: number): Suspect[] {
  const byWallet = new Map<Address, Suspect[]>();
  for (const body of bodies.values()) {
    if (!isOverdue(body, tipHeight)) continue;
    // A live body with no standing was refused or never sent, and its run has ended. It can wait until it expires.
    if (isLive(body) && !body.standing) continue;
    for (const input of body.transaction.inputs) {
      // Nobody can have spent the output of a body that is in no block.
      const producer = bodies.get(input.txHash);
      if (producer && isLive(producer) && !producer.fate) continue;
      const suspects = byWallet.get(input.address) ?? [];
      byWallet.set(input.address, suspects);
      suspects.push({ body, input });
    }
  }
  return [...byWallet.values()].flatMap((suspects) => {
    const first = (round * QUESTIONS_PER_WALLET) % suspects.length;
    return [...suspects.slice(first), ...suspects.slice(0, first)].slice(0, QUESTIONS_PER_WALLET);
  });
}

/** The index may speak of another fork than the one that we have read, so its word counts only for a settled block. */
export function isRivalSettled({ settlementDepth }: Body, rivalHeight: number, tipHeight: number): boolean {
  return tipHeight - rivalHeight >= settlementDepth;
}

/**
 * No rival can have settled sooner than this, so there is no use in asking. The body was built a settlement depth above
 * `fromHeight`, and a rival that came after that needs the same depth again.
 */
function isOverdue({ fate, fromHeight, settlementDepth }: Body, tipHeight: number): boolean {
  return !fate && tipHeight >= fromHeight + 2 * settlementDepth;
}
