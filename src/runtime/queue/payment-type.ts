/** Joins the payment machine to the runtime. */
import { causeOf } from "../../core/attention.js";
import { FOR_GOOD } from "../../core/run.js";
import {
  attentionOf,
  claimKey,
  effectsOf,
  holdsOf,
  outputOf,
  type Payment,
  type PaymentEffect,
  problemOf,
  reportOf,
  statesOf,
  waitOf,
} from "../../payout/queue/payment.js";
import {
  type Circumstances,
  COMMANDS,
  noteCause,
  obey,
  type PaymentCommand,
} from "../../payout/queue/payment-machine.js";
import { causeForLine, type Queue } from "../../payout/queue/queue.js";
import type { QueueCommand } from "../../payout/queue/queue-machine.js";
import { callerFor } from "../children.js";
import { attentionWakeKey, noDefinition, type RunType } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { readItem } from "./context.js";

export type PaymentType = RunType<null, Payment, PaymentEffect>;

export function paymentType({ ports: { store }, commands }: Runtime): PaymentType {
  async function rivalOf({ id, item, askId }: Payment, command: PaymentCommand): Promise<Circumstances["rival"]> {
    const wallet = "wallet" in command && askId === undefined ? command.wallet : undefined;
    const holder = wallet && (await store.holder(FOR_GOOD, claimKey(wallet, item.id)));
    return holder && holder !== id ? { id: holder, item: await readItem(store, holder) } : undefined;
  }

  return {
    kind: "payment",
    performers: {
      line: {
        place: ({ queueId }) => ({ wakeKey: attentionWakeKey(queueId) }),
        async perform(job) {
          const queue = await store.run(job.effect.queueId);
          const shown = causeOf(queue?.record.attention);
          const cause = shown && causeForLine(queue?.head as Queue, shown);
          await job.apply(({ state }) => ({ decision: noteCause(state, cause) }));
        },
      },
      batch: { place: () => ({ dueMs: null }) },
      withdraw: {
        async perform(job) {
          const { queueId, batchId } = job.effect;
          await commands.submit<null, QueueCommand>(queueId, { kind: "withdraw", batchId }, callerFor(job));
        },
      },
    },
    readDefinition: noDefinition,
    summarize(payment) {
      const problem = problemOf(payment);
      return {
        state: statesOf(payment).run,
        failure: problem && { code: problem.code, category: "OTHER" },
        attention: attentionOf(payment),
        wallet: payment.terms.fromRef,
      };
    },
    effects: (_, payment) => effectsOf(payment),
    holds: (_, payment) => holdsOf(payment),
    waitOf: (_, payment) => waitOf(payment),
    commands: COMMANDS,
    obey: async ({ state }, command: PaymentCommand, _turn, { reason }) =>
      obey(state, command, { reason, rival: await rivalOf(state, command) }),
    asChild: { report: reportOf, output: ({ state }) => outputOf(state) },
  };
}
