/** Joins the queue machine to the runtime. */

import { Refusal } from "../../core/errors.js";
import { BATCH_COMMANDS } from "../../payout/batch.js";
import { lineScope } from "../../payout/queue/payment.js";
import { effectsOf, isIdle, type Queue, type QueueEffect, waitOf } from "../../payout/queue/queue.js";
import { noteLine, obey, type QueueCommand } from "../../payout/queue/queue-machine.js";
import type { Context } from "../execution/context.js";
import { holdsWakeKey, noDefinition, type RunType } from "../run-type.js";
import { closingPerformer, reopenIfRolledBack, runningPerformer, takingPerformer } from "./batches.js";
import { readLine } from "./context.js";
import { packPerformer } from "./pack.js";

export type QueueType = RunType<null, Queue, QueueEffect>;

export function queueType(context: Context): QueueType {
  return {
    kind: "queue",
    performers: {
      line: {
        place: ({ fromRef }) => ({ wakeKey: holdsWakeKey(lineScope(fromRef)) }),
        async perform(job) {
          const waiting = await readLine(context.runtime.ports.store, job.effect.fromRef);
          await job.apply(({ state }) => ({ decision: noteLine(state, waiting) }));
        },
      },
      pack: packPerformer(context),
      taking: takingPerformer(context),
      running: runningPerformer(context),
      closing: closingPerformer(context),
    },
    readDefinition: noDefinition,
    summarize: (queue) => ({
      state: isIdle(queue) ? "WAITING" : "RUNNING",
      attention: queue.packing?.cause,
      wallet: queue.terms.fromRef,
    }),
    effects: (_, queue) => effectsOf(queue),
    holds: () => [],
    waitOf,
    commands: ["resume", "withdraw"],
    obey: ({ state }, command: QueueCommand) => ({ decision: obey(state, command), reply: null }),
    asParent: {
      permit({ record }, _childId, { kind }) {
        if (BATCH_COMMANDS.includes(kind)) return undefined;
        // A batch's payments may have moved to another batch, so resuming it could pay them twice.
        const message = `This execution is a batch of queue ${record.id}. Cancel one of its payments, or resume that queue`;
        throw new Refusal("wrong-state", "QUEUE_BATCH", message);
      },
      hear: ({ state }, childId) => reopenIfRolledBack(context, state, childId),
    },
  };
}
