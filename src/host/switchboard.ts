import { create } from "@bufbuild/protobuf";
import { ThrownSchema } from "../../gen/ts/sideflow/v1/common_pb.js";
import type { Answer } from "../../gen/ts/sideflow/v1/host_pb.js";
import { BusyMap } from "../core/busy-map.js";
import { messageOf } from "../core/errors.js";
import type { Clock } from "../core/ports/clock.js";
import type { Call, Delivery, Observe, Offer } from "../core/ports/hosts.js";
import type { Log } from "../core/ports/log.js";
import { type AttachedHost, MAX_CALLBACK_BYTES, type SizedCallback, sizedCallback } from "./attached-host.js";
import type { Pace } from "./pace.js";
import type { CallbackRequest, Outcome } from "./wire/callbacks.js";

/** Who may be sent a callback, and who may answer it. */
export interface Audience {
  /** Callbacks with the same key have the same hosts, and wait in one line. */
  readonly key: string;
  hosts(): readonly AttachedHost[];
  /** What the callback needs. Any host that offers it may answer. Without it, only one of `hosts` may. */
  readonly offer?: Offer;
  /** Set if the callback is to fail, not move on, when its host is lost. */
  lost?(): Error;
  /** Set if it may move on to another host, but is to fail, not wait, when there is none. */
  stranded?(): Error;
}

export interface Answered {
  readonly outcome: Outcome;
  /** Absent if the callback could not be sent. */
  readonly hostId?: string;
}

interface Pending {
  readonly callback: SizedCallback;
  readonly audience: Audience;
  readonly call: Call;
  resolve(answered: Answered): void;
  reject(error: unknown): void;
  delivered?: { readonly host: AttachedHost; readonly sinceMs: number };
}

/** Takes each callback to a host with room, and each answer back to whoever waits for it, once. */
export class Switchboard {
  readonly hosts = new Map<string, AttachedHost>();
  /** Asks the runtime to make the callback that an answer is for. See `Hosts.onEarlyAnswer`. */
  revive: (callId: string) => Promise<boolean> = async () => false;
  readonly #pending = new BusyMap<string, Pending>();
  readonly #lines = new Map<string, Set<Pending>>();
  /** The answers to callbacks that have yet to be made. Only a callback can tell which of their hosts may answer it. */
  readonly #earlyAnswers = new Map<string, Map<AttachedHost, Outcome>>();
  #onQuiet?: () => void;
  #storeWorks = true;

  constructor(
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly observe?: Observe,
  ) {}

  attach(host: AttachedHost): void {
    this.hosts.set(host.id, host);
    this.log.info("A host attached", { hostId: host.id, hostName: host.name });
    this.#deliverWaiting();
  }

  detach(host: AttachedHost): void {
    if (!this.hosts.delete(host.id)) return;
    this.log.info("A host left", { hostId: host.id, hostName: host.name, unanswered: host.unanswered.size });
    for (const callId of this.#earlyAnswers.keys()) this.#dropEarlyAnswer(callId, host);
    for (const pending of this.#pending.values()) {
      const { audience, delivered } = pending;
      const wasItsHost = delivered?.host === host;
      if (wasItsHost) pending.delivered = undefined;
      // A sidecar that is stopping ends the streams itself.
      if (wasItsHost && !this.#onQuiet) pending.call.onHostLost?.();
      if (pending.call.signal.aborted) continue;
      const failure =
        wasItsHost && audience.lost ? audience.lost() : !pending.delivered && failureWithoutHost(audience);
      if (failure) pending.reject(failure);
      else if (wasItsHost) this.#enqueue(pending);
    }
    this.#deliverWaiting();
  }

  ask(request: CallbackRequest, audience: Audience, call: Call): Promise<Answered> {
    const { id, signal } = call;
    return new Promise((resolve, reject) => {
      const early = this.#takeEarlyAnswer(id, audience);
      signal.throwIfAborted();
      if (early) return resolve(early);
      const failure = failureWithoutHost(audience);
      if (failure) throw failure;
      const observation = this.observe?.(request.case ?? "", call);
      const callback = sizedCallback({ id, request, traceparent: (observation ?? call).traceparent });
      if (callback.sizeBytes > MAX_CALLBACK_BYTES) {
        observation?.end("thrown");
        return resolve(tooLarge(callback));
      }

      const onAbort = (): void => pending.reject(signal.reason);
      const finish =
        <Value>(settle: (value: Value) => void, outcomeOf: (value: Value) => string) =>
        (value: Value): void => {
          observation?.end(outcomeOf(value));
          signal.removeEventListener("abort", onAbort);
          this.#forget(pending);
          settle(value);
        };
      const pending: Pending = {
        callback,
        audience,
        call,
        resolve: finish<Answered>(resolve, ({ outcome }) => outcome.case ?? "thrown"),
        reject: finish(reject, () => "withdrawn"),
      };
      signal.addEventListener("abort", onAbort);
      this.#pending.set(id, pending);
      if (this.#lines.has(audience.key) || !this.#deliver(pending)) this.#enqueue(pending);
    });
  }

  async answer(host: AttachedHost, answers: readonly Answer[]): Promise<void> {
    const unasked: Answer[] = [];
    const nowMs = this.clock.nowMs();
    for (const answer of answers) {
      const { callbackId, outcome } = answer;
      const sent = host.answered(callbackId, nowMs);
      const pending = this.#pending.get(callbackId);
      // The callback is wanted again, but this may be only the abort that its withdrawal caused.
      if (pending && sent?.isWithdrawn && outcome.case === "thrown") {
        host.supersede(callbackId);
        if (pending.delivered?.host === host) host.send(pending.callback, nowMs);
      } else if (pending && this.#admits(pending.audience, host)) pending.resolve({ outcome, hostId: host.id });
      else if (pending || sent) host.supersede(callbackId);
      else unasked.push(answer);
    }
    this.#deliverWaiting();
    await Promise.all(unasked.map((answer) => this.#answerEarly(host, answer)));
  }

  delivery(callId: string): Delivery | undefined {
    const { audience, delivered } = this.#pending.get(callId) ?? {};
    const host = delivered && { id: delivered.host.id, name: delivered.host.name, sinceMs: delivered.sinceMs };
    return audience?.offer && { offer: audience.offer, host };
  }

  /** The callbacks that hosts have had since before this time, and have not answered. */
  deliveredBefore(timeMs: number): [callId: string, Delivery][] {
    return this.#pending.values().flatMap(({ call, delivered }): [string, Delivery][] => {
      const delivery = delivered && delivered.sinceMs < timeMs && this.delivery(call.id);
      return delivery ? [[call.id, delivery]] : [];
    });
  }

  /** Callbacks for durable runs are held back while their answers could not be stored. */
  setStoreWorks(works: boolean): void {
    this.#storeWorks = works;
    this.#deliverWaiting();
  }

  /** Stops delivering, and resolves when no callback that is still wanted is with a host. */
  quiesce(): Promise<void> {
    return new Promise((resolve) => {
      this.#onQuiet = resolve;
      this.#deliverWaiting();
    });
  }

  async #answerEarly(host: AttachedHost, { callbackId, outcome }: Answer): Promise<void> {
    const answers = this.#earlyAnswers.get(callbackId) ?? new Map();
    if (answers.has(host)) return host.supersede(callbackId);
    this.#earlyAnswers.set(callbackId, answers.set(host, outcome));
    try {
      if (await this.revive(callbackId)) return;
      // If the answer is gone, its callback was made while the run was being read, and has dealt with it.
      if (this.#dropEarlyAnswer(callbackId, host)) host.supersede(callbackId);
    } catch (error) {
      // The callback stays open in the store, and will be delivered again.
      this.#dropEarlyAnswer(callbackId, host);
      this.log.error("Could not take an answer", { hostId: host.id, error: messageOf(error) });
    }
  }

  #takeEarlyAnswer(callId: string, audience: Audience): Answered | undefined {
    let taken: Answered | undefined;
    for (const [host, outcome] of this.#earlyAnswers.get(callId) ?? []) {
      if (!taken && this.#admits(audience, host)) taken = { outcome, hostId: host.id };
      else host.supersede(callId);
    }
    this.#earlyAnswers.delete(callId);
    return taken;
  }

  /** Tells whether there was such an answer. */
  #dropEarlyAnswer(callId: string, host: AttachedHost): boolean {
    const answers = this.#earlyAnswers.get(callId);
    if (!answers?.delete(host)) return false;
    if (answers.size === 0) this.#earlyAnswers.delete(callId);
    return true;
  }

  #admits(audience: Audience, host: AttachedHost): boolean {
    if (audience.offer ? host.offers(audience.offer) : audience.hosts().includes(host)) return true;
    this.log.warn("A host answered a callback that it does not offer", { hostId: host.id, hostName: host.name });
    return false;
  }

  #deliver(pending: Pending): boolean {
    // A stateless call that is under way can only finish if its callbacks still go out.
    if ((this.#onQuiet || !this.#storeWorks) && !pending.audience.lost) return false;
    const nowMs = this.clock.nowMs();
    const host = this.#hostFor(pending, nowMs);
    if (!host) return false;
    pending.delivered = { host, sinceMs: nowMs };
    host.send(pending.callback, nowMs, paceOf(pending, host));
    pending.call.onDelivered?.();
    return true;
  }

  /** The one with the most room. If none can begin the callback now, the least busy of those that will queue it. */
  #hostFor(pending: Pending, nowMs: number): AttachedHost | undefined {
    let best: AttachedHost | undefined;
    for (const host of pending.audience.hosts()) {
      if (best && host.room <= best.room) continue;
      if (host.room > 0 || this.#mayQueue(pending, host, nowMs)) best = host;
    }
    return best;
  }

  #mayQueue(pending: Pending, host: AttachedHost, nowMs: number): boolean {
    if (!host.hasRoomInQueue || !paceOf(pending, host)?.takesMore(nowMs) || !host.freesPlaceSoon(nowMs)) return false;
    // A callback that cannot be queued waits for the host's queue to empty, which it never would if it were kept filled.
    for (const [first] of this.#lines.values()) {
      if (first && !paceOf(first, host)?.quickAnswers(nowMs) && first.audience.hosts().includes(host)) return false;
    }
    return true;
  }

  #deliverWaiting(): void {
    // A line that is served goes to the back, and iteration reaches it again, so lines take turns until none can move.
    for (const [key, line] of this.#lines) {
      const [first] = line;
      if (!first || !this.#deliver(first)) continue;
      line.delete(first);
      this.#lines.delete(key);
      if (line.size > 0) this.#lines.set(key, line);
    }
    if (this.#onQuiet && !this.#pending.values().some(({ delivered }) => delivered)) this.#onQuiet();
  }

  #enqueue(pending: Pending): void {
    const { key } = pending.audience;
    this.#lines.set(key, (this.#lines.get(key) ?? new Set()).add(pending));
  }

  #forget(pending: Pending): void {
    const { call, audience, delivered } = pending;
    this.#pending.delete(call.id);
    const line = this.#lines.get(audience.key);
    if (line?.delete(pending) && line.size === 0) this.#lines.delete(audience.key);
    delivered?.host.withdraw(call.id);
  }
}

/** Only a callback with a pace may be queued at a host. One whose timeout begins at its delivery has none. */
function paceOf({ audience, call }: Pending, host: AttachedHost): Pace | undefined {
  return call.onDelivered ? undefined : host.paceOf(audience.offer);
}

function failureWithoutHost(audience: Audience): Error | undefined {
  const fail = audience.lost ?? audience.stranded;
  return fail && audience.hosts().length === 0 ? fail() : undefined;
}

function tooLarge({ sizeBytes }: SizedCallback): Answered {
  const message = `The callback has ${sizeBytes} bytes, more than the limit of ${MAX_CALLBACK_BYTES}`;
  return { outcome: { case: "thrown", value: create(ThrownSchema, { type: "CallbackTooLarge", message }) } };
}
