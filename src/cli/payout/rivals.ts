/**
 * Keeps two commands that run at once from both paying a row. Each looks for the other only after its own rows are
 * stored, so at least one of them sees the other and stops.
 */
import { PayoutPhase } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { Refusal } from "../../core/errors.js";
import type { Sideflow } from "../client.js";
import { earlierLines } from "../show/earlier.js";
import { type Earlier, nameOf, payoutsOf, readEarlier } from "./earlier.js";
import { obstaclesTo, type Wish } from "./plan.js";
import type { Order } from "./upload.js";

/** How long the command with the older payout waits for the other to give way. */
const GIVE_WAY_WITHIN = { seconds: 5n };

/** `seen` is what the command knew of when it chose its rows. */
export async function requireNoRival(
  sideflow: Sideflow,
  payoutId: string,
  order: Order & Wish,
  seen: readonly Earlier[],
): Promise<void> {
  const known = new Set(seen.map(nameOf));
  async function newcomers(): Promise<Earlier[]> {
    const all = await readEarlier(sideflow, order.fromRef, order.rows);
    return all.filter((one) => one.payout.payoutId !== payoutId && !known.has(nameOf(one)));
  }
  let items = await newcomers();
  const rivals = payoutsOf(items).filter(
    (rival) =>
      obstaclesTo(
        order,
        order.rows,
        items.filter(({ payout }) => payout.payoutId === rival.payoutId),
      ).length > 0,
  );
  // If each sees the other, both would stop. Ids sort by time, and the newer payout is the one that gives way.
  if (rivals.length > 0 && rivals.every((rival) => rival.payoutId > payoutId && rival.phase !== PayoutPhase.EXECUTED)) {
    await Promise.all(
      rivals.map((rival) => sideflow.runs.awaitRun({ runId: rival.payoutId, timeout: GIVE_WAY_WITHIN })),
    );
    items = await newcomers();
  }
  const obstacles = obstaclesTo(order, order.rows, items);
  if (obstacles.length === 0) return;
  const advice =
    "It began while this command ran, so this one paid nothing. To pay the other rows, run it with --only-new";
  throw new Refusal("conflict", "PAYOUT_ROWS_REPEATED", [...earlierLines(obstacles), advice].join(". "));
}
