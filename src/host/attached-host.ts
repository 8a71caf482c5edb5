import type { MessageInitShape } from "@bufbuild/protobuf";
import { type AttachResponseSchema, CallbackSchema, type Hello } from "../../gen/ts/sideflow/v1/host_pb.js";
import { encodeMessage } from "../../wire/encode.js";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Offer } from "../core/ports/hosts.js";
import { Pace } from "./pace.js";

type Callback = MessageInitShape<typeof CallbackSchema> & { readonly id: string };
export type HostResponse = MessageInitShape<typeof AttachResponseSchema>;

const DEFAULT_CONCURRENCY = 64;
const MAX_CONCURRENCY = LIMITS.hostConcurrency;
const BUILT_IN_HANDLERS = ["fail", "retry"];

/** Leaves room in a message for its envelope and notices. */
export const MAX_CALLBACK_BYTES = LIMITS.rpcMessageBytes - 1024 * 1024;
/** A message takes no more callbacks once it is this full, so that a large one does not delay many small ones. */
const BATCH_BYTES = 512 * 1024;
const NOTICES_PER_MESSAGE = 200;

export interface HostSummary {
  readonly id: string;
  readonly hello: Hello;
  readonly attachedMs: number;
  readonly unanswered: number;
}

export interface SizedCallback {
  readonly message: Callback;
  /** Exact if it is large, and otherwise an upper bound. */
  readonly sizeBytes: number;
}

export function sizedCallback(message: Callback): SizedCallback {
  const bound = sizeBound(message);
  return { message, sizeBytes: bound < BATCH_BYTES ? bound : encodeMessage(CallbackSchema, message).length };
}

/** Spares encoding every callback twice. A UTF-16 unit takes at most 3 bytes, and a tag with a length or number 12. */
function sizeBound(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return 12 + 3 * value.length;
  if (typeof value !== "object" || value === null) return 12;
  return Object.values(value).reduce((sum: number, member) => sum + sizeBound(member), 12);
}

/** A callback that a host has been sent, and has not answered. */
interface Sent {
  readonly sinceMs: number;
  readonly pace?: Pace;
  isWithdrawn: boolean;
}

/** One host's stream: what it offers, what it has yet to answer, and what is about to be sent to it. */
export class AttachedHost {
  readonly capacity: number;
  /** Includes withdrawn callbacks, which the host may still be working on. */
  readonly unanswered = new Map<string, Sent>();
  /** By action type, if the host will queue callbacks. */
  readonly #paces: ReadonlyMap<string, Pace>;
  readonly #actionTypes: ReadonlySet<string>;
  #callbacks: SizedCallback[] = [];
  #withdrawn: string[] = [];
  #superseded: string[] = [];
  #resume?: () => void;
  #ending?: { readonly error?: unknown };

  constructor(
    readonly id: string,
    readonly hello: Hello,
    readonly attachedMs: number,
  ) {
    checkHello(hello);
    this.capacity = hello.maxConcurrent || DEFAULT_CONCURRENCY;
    this.#actionTypes = new Set(hello.actionTypes);
    this.#paces = new Map(hello.maxQueued > 0 ? hello.actionTypes.map((type) => [type, new Pace()]) : []);
  }

  get name(): string {
    return this.hello.name || "unnamed";
  }

  get room(): number {
    return this.capacity - this.unanswered.size;
  }

  get summary(): HostSummary {
    return { id: this.id, hello: this.hello, attachedMs: this.attachedMs, unanswered: this.unanswered.size };
  }

  lists(offer: Offer): boolean {
    return offer.kind === "executor" ? this.#actionTypes.has(offer.name) : lists(this.hello, offer);
  }

  /** A provider offers every action type. It is asked only for those that no host lists, but that can change meanwhile. */
  offers(offer: Offer): boolean {
    return this.lists(offer) || (offer.kind === "executor" && this.hello.executorProvider);
  }

  /** How many callbacks for this offer it takes at once, with those that it will now queue. */
  capacityFor(offer: Offer, nowMs: number): number {
    const quickAnswers = this.paceOf(offer)?.quickAnswers(nowMs) ?? 0;
    return Math.min(Math.max(this.capacity, quickAnswers), this.capacity + this.hello.maxQueued);
  }

  paceOf(offer: Offer | undefined): Pace | undefined {
    return offer?.kind === "executor" ? this.#paces.get(offer.name) : undefined;
  }

  get hasRoomInQueue(): boolean {
    return this.room + this.hello.maxQueued > 0;
  }

  /** While slow callbacks have all of its places, a queued one would wait for those, even if another host came free. */
  freesPlaceSoon(nowMs: number): boolean {
    for (const pace of this.#paces.values()) if (pace.isAnswerDue(nowMs)) return true;
    return false;
  }

  send(callback: SizedCallback, nowMs: number, pace?: Pace): void {
    const { id } = callback.message;
    // A callback that was withdrawn and is wanted again still has its place, and gets one answer.
    if (!this.unanswered.has(id)) {
      this.unanswered.set(id, { sinceMs: nowMs, pace, isWithdrawn: false });
      pace?.sent();
    }
    this.#callbacks.push(callback);
    this.#flushSoon();
  }

  /** Frees the callback's place. Gives nothing if it had none. */
  answered(callId: string, nowMs: number): Sent | undefined {
    const sent = this.unanswered.get(callId);
    this.unanswered.delete(callId);
    sent?.pace?.answered(nowMs, sent.isWithdrawn ? undefined : sent.sinceMs);
    return sent;
  }

  /** Does nothing if the callback has been answered. */
  withdraw(callId: string): void {
    const sent = this.unanswered.get(callId);
    if (!sent) return;
    sent.isWithdrawn = true;
    this.#withdrawn.push(callId);
    this.#flushSoon();
  }

  supersede(callId: string): void {
    // A host that sends answers and never reads must not grow this without end.
    if (this.#superseded.length < MAX_CONCURRENCY) this.#superseded.push(callId);
    this.#flushSoon();
  }

  /** Ends the stream, with `error` as its status. */
  end(error?: unknown): void {
    this.#ending ??= { error };
    this.#flushSoon();
  }

  async *responses(): AsyncGenerator<HostResponse> {
    yield { hostId: this.id };
    while (!this.#ending) {
      if (this.#callbacks.length + this.#withdrawn.length + this.#superseded.length > 0) yield this.#nextResponse();
      else {
        await new Promise<void>((resolve) => {
          this.#resume = resolve;
        });
      }
    }
    if (this.#ending.error) throw this.#ending.error;
  }

  #nextResponse(): HostResponse {
    let count = 0;
    let sizeBytes = 0;
    for (const callback of this.#callbacks) {
      sizeBytes += callback.sizeBytes;
      if (count > 0 && sizeBytes > BATCH_BYTES) break;
      count++;
    }
    return {
      callbacks: this.#callbacks.splice(0, count).map(({ message }) => message),
      // A withdrawal must not overtake its callback.
      withdrawnCallbackIds: this.#callbacks.length > 0 ? [] : this.#withdrawn.splice(0, NOTICES_PER_MESSAGE),
      supersededCallbackIds: this.#superseded.splice(0, NOTICES_PER_MESSAGE),
    };
  }

  /** Waits for the promises now pending, so that the callbacks of one group commit share one message. */
  #flushSoon(): void {
    if (this.#resume) process.nextTick(this.#resume);
    this.#resume = undefined;
  }
}

export function lists(hello: Hello, { kind, name }: Offer): boolean {
  if (kind === "resource") return hello.resourceRefs.some((pattern) => matchesRef(pattern, name));
  return (kind === "executor" ? hello.actionTypes : hello.errorHandlers).includes(name);
}

/** Whether it is working on as many callbacks as it takes at once. */
export function isFull({ hello, unanswered }: HostSummary): boolean {
  return unanswered >= (hello.maxConcurrent || DEFAULT_CONCURRENCY);
}

export function matchesRef(pattern: string, ref: string): boolean {
  return pattern.endsWith("*") ? ref.startsWith(pattern.slice(0, -1)) : pattern === ref;
}

function checkHello({ maxConcurrent, maxQueued, actionTypes, errorHandlers, resourceRefs }: Hello): void {
  const refuse = (message: string): never => {
    throw new Refusal("invalid", "INVALID_HELLO", message);
  };
  if (maxConcurrent > MAX_CONCURRENCY) refuse(`max_concurrent is ${maxConcurrent}; the limit is ${MAX_CONCURRENCY}`);
  if (maxQueued > MAX_CONCURRENCY) refuse(`max_queued is ${maxQueued}; the limit is ${MAX_CONCURRENCY}`);
  if ([...actionTypes, ...errorHandlers, ...resourceRefs].some((name) => name.trim() === "")) {
    refuse("An action type, a handler's name or a resource reference is blank");
  }
  const builtIn =
    actionTypes.find((type) => type.startsWith("sideflow.")) ??
    errorHandlers.find((name) => BUILT_IN_HANDLERS.includes(name));
  if (builtIn) refuse(`The name "${builtIn}" is kept for what is built in; offer yours under another`);
}
