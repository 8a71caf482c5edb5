import { authorityOf } from "../../core/authority.js";
import type { Hex } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import type { Caller, RunState } from "../../core/run.js";
import { Underway } from "../../core/underway.js";
import { contentOf, normalize, type StoredItem } from "../../payout/item.js";
import type { ItemState } from "../../payout/payout.js";
import type { Problem } from "../../payout/policy.js";
import { type Payment, problemOf, reportOf, statesOf } from "../../payout/queue/payment.js";
import { begin, type PaymentCommand } from "../../payout/queue/payment-machine.js";
import { open } from "../../payout/queue/queue-machine.js";
import { type PaymentRequest, requestIn } from "../../payout/queue/request.js";
import type { Child } from "../children.js";
import type { Context } from "../execution/context.js";
import { normalPayer } from "../payout/items.js";
import { type ChildJob, descentOf } from "../workflow/children.js";
import { Admission } from "./admission.js";
import { queueKey, readItem } from "./context.js";
import { type PaymentType, paymentType } from "./payment-type.js";
import { type QueueType, queueType } from "./queue-type.js";

/** A queued payment as callers see it. */
export interface PaymentView {
  readonly runId: string;
  readonly fromRef: string;
  readonly state: RunState;
  readonly receipt: StoredItem & { readonly state: ItemState | "FAILED" };
  readonly liveAttempts: readonly Hex[];
  readonly problem?: Problem;
}

type NewPayment = Pick<Payment, "id" | "lineage" | "authority" | "askId"> & {
  readonly startKey?: string;
  readonly parentId?: string;
};

/** Queued payments on a runtime. Constructing it registers their kinds of run, so do that before the dispatcher starts. */
export class Payments {
  readonly #type: PaymentType;
  readonly #queueType: QueueType;
  readonly #opening = new Underway<string>();
  readonly #admission: Admission;

  constructor(private readonly context: Context) {
    this.#type = paymentType(context.runtime);
    this.#queueType = queueType(context);
    this.#admission = new Admission(context);
    context.runtime.runs.register(this.#type);
    context.runtime.runs.register(this.#queueType);
  }

  /** A repeat is recognised before it is judged, because a refusal would read as if nothing had been paid. */
  async send(written: PaymentRequest, caller: Caller = {}): Promise<{ runId: string; created: boolean }> {
    const request = normal(written);
    const { fromRef, item } = request;
    const earlier = await this.#find(fromRef, item.id);
    if (earlier) return repeatOf(earlier, request);
    const stored = await this.#admission.admit(request);
    const authority = authorityOf(caller);
    await this.#admission.refuseByRules(fromRef, stored, authority);
    const identity = { id: this.context.runtime.ports.newId(), startKey: startKeyOf(fromRef, item.id) };
    const rival = await this.#create({ ...identity, authority }, fromRef, stored, caller);
    return rival ? repeatOf(rival, request) : { runId: identity.id, created: true };
  }

  /** Gives the id of the run that has this payer and id. */
  async runIdOf(fromRef: string, id: string): Promise<string> {
    const found = await this.#find(normalPayer(fromRef), id);
    if (found) return found.id;
    throw new Refusal("not-found", "PAYMENT_NOT_FOUND", `${fromRef} has no payment with the id ${JSON.stringify(id)}`);
  }

  /** For a repeat under another reference to its wallet, this gives the payment that was repeated. */
  async view(runId: string, fromRef: string): Promise<PaymentView> {
    const { store } = this.context.runtime.ports;
    const payment = (await store.run(runId))?.head as Payment | undefined;
    if (payment?.stage.kind === "cancelled" && payment.stage.repeatOf)
      return this.view(payment.stage.repeatOf, fromRef);
    if (payment) return viewOf(payment);
    const item = await this.#paidItemOf(runId);
    return { runId, fromRef, state: "COMPLETED", receipt: { ...item, state: "PAID" }, liveAttempts: [] };
  }

  asChild(id: string, job: ChildJob): Child {
    const { askId, bindings } = job.effect;
    // The child's id may be longer than a caller's may be, so it is left out of the checks.
    const read = (): PaymentRequest => normal(requestIn(bindings, "child"));
    return {
      id,
      ask(): PaymentCommand {
        const { fromRef, item } = read();
        return { kind: "ask", askId, fromRef, item: { ...item, id } };
      },
      create: async (caller) => {
        const request = read();
        const item = { ...(await this.#admission.admit(request)), id };
        await this.#create(
          { id, parentId: job.run.record.id, askId, ...descentOf(job) },
          request.fromRef,
          item,
          caller,
        );
        return undefined;
      },
    };
  }

  /** Retention leaves a paid item's row, so a repeat gets its receipt for ever. */
  async #find(fromRef: string, id: string): Promise<{ id: string; requestDigest: string } | undefined> {
    const { store } = this.context.runtime.ports;
    const startKey = startKeyOf(fromRef, id);
    const stored = await store.runByKey(startKey);
    if (stored) return stored.record;
    const runId = await store.deletedRunWith(startKey);
    if (runId === undefined) return undefined;
    return { id: runId, requestDigest: sha256(contentOf(await this.#paidItemOf(runId))) };
  }

  /** For a payment that retention has deleted. */
  async #paidItemOf(runId: string): Promise<StoredItem> {
    const item = await readItem(this.context.runtime.ports.store, runId);
    if (item) return item;
    const message = `Payment ${runId} was never paid, and retention has deleted it. To pay it after all, use a new id`;
    throw new Refusal("conflict", "RUN_DELETED", message);
  }

  /** Gives the run that is in the way, if one is. The queue is opened first, so that no payment waits for none. */
  async #create(
    { startKey, parentId, ...start }: NewPayment,
    fromRef: string,
    item: StoredItem,
    caller: Caller,
  ): Promise<{ id: string; requestDigest: string } | undefined> {
    const { runs, definitions } = this.context.runtime;
    const queueId = await this.#opening.share(fromRef, () => this.#openQueue(fromRef));
    const definition = await definitions.save(this.#type, "payment");
    const run = {
      id: start.id,
      name: fromRef,
      startKey,
      parentId,
      requestDigest: sha256(contentOf(item)),
      definition,
    };
    const creation = await runs.create(
      this.#type,
      run,
      () => begin({ ...start, terms: { fromRef }, queueId, item }),
      caller,
    );
    return creation.created ? undefined : creation.existing;
  }

  async #openQueue(fromRef: string): Promise<string> {
    const { runs, definitions, ports } = this.context.runtime;
    const startKey = queueKey(fromRef);
    const stored = await ports.store.runByKey(startKey);
    if (stored) return stored.record.id;
    const id = ports.newId();
    const run = {
      id,
      name: fromRef,
      startKey,
      requestDigest: "",
      definition: await definitions.save(this.#queueType, "queue"),
    };
    const creation = await runs.create(this.#queueType, run, () => open(id, fromRef));
    return creation.created ? id : creation.existing.id;
  }
}

export function viewOf(payment: Payment): PaymentView {
  const { run: state, item: itemState } = statesOf(payment);
  return {
    runId: payment.id,
    fromRef: payment.terms.fromRef,
    state,
    receipt: { ...payment.item, state: itemState },
    liveAttempts: reportOf(payment).liveAttempts,
    problem: problemOf(payment),
  };
}

function normal({ fromRef, item }: PaymentRequest): PaymentRequest {
  return { fromRef: normalPayer(fromRef), item: normalize(item) };
}

function startKeyOf(fromRef: string, id: string): string {
  return `payment:${JSON.stringify([fromRef, id])}`;
}

function repeatOf(
  { id, requestDigest }: { id: string; requestDigest: string },
  { fromRef, item }: PaymentRequest,
): { runId: string; created: false } {
  if (requestDigest === sha256(contentOf(item))) return { runId: id, created: false };
  const message = `${fromRef} already has a payment with the id ${JSON.stringify(item.id)}, to another address or of another amount. It is run ${id}`;
  throw new Refusal("conflict", "PAYMENT_CONFLICT", message);
}
