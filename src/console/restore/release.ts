import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Action } from "../actions/actions.js";
import { listMany, mapFewAtOnce, readDetail, stakesOfAll } from "../bulk/survey.js";
import { api } from "../data/api.js";
import { count } from "../data/format.js";
import { queuedFrom } from "../wallets/queue.js";

const HOLD_CODES = ["RESTORE_HOLD", "WALLET_HOLD"];

/** Reads the runs that are held, in order to say what a release lets them pay. */
export async function release(unexplained: number, signal: AbortSignal): Promise<Action> {
  const needy = await listMany({ needsAttention: true, omitBatches: true }, signal);
  const held = needy.runs.filter(({ attention }) => HOLD_CODES.includes(attention?.code ?? ""));
  const queues = held.filter(({ kind }) => kind === RunKind.QUEUE);
  const lines = await mapFewAtOnce(queues, ({ name }) => listMany(queuedFrom(name), signal));
  const payers = [...held.filter((run) => !queues.includes(run)), ...lines.flatMap(({ runs }) => runs)];
  const stakes = await stakesOfAll(await mapFewAtOnce(payers, ({ id }) => readDetail(id, signal)), signal);
  const isPartial = [needy, ...lines].some(({ hasMore }) => hasMore);
  return {
    method: RecoveryService.method.releaseHold,
    label: "Release the hold",
    title: "Release the hold on payments?",
    subject: "All wallets",
    isDestructive: true,
    stakes: { lead: "The held runs may then pay", read: async () => stakes },
    effects: [
      payers.length > 0 ? "The held runs go on at once." : "No run is known to be waiting to pay.",
      "A held run whose notice was dismissed is not counted here, and goes on too.",
      ...(isPartial ? ["There are too many runs to read them all, so more than that may be paid."] : []),
      ...(unexplained > 0 ? [`Wallets go on although no run explains ${count(unexplained, "transaction")}.`] : []),
      "A transaction that has been found is still adopted by its run, and is not made again.",
    ],
    risk: "I accept that a forgotten transaction which has yet to land may be paid a second time.",
    async perform({ actor, reason }) {
      await api.recovery.releaseHold({ actor, reason });
      return async () => ({ tone: "warning", text: "The hold was released." });
    },
  };
}
