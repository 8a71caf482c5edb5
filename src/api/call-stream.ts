import type { MessageInitShape } from "@bufbuild/protobuf";
import type {
  Call,
  CallResultSchema,
  StreamCallsRequest,
  StreamCallsResponseSchema,
} from "../../gen/ts/sideflow/v1/call_pb.js";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Clock } from "../core/ports/clock.js";
import type { Log } from "../core/ports/log.js";
import { Aborter } from "../core/signal.js";
import type { Gate, Pass } from "./gate.js";
import type { Method } from "./service.js";
import { DEADLINE_EXCEEDED, type Ending, endingOf, STATUS, unknownMethod } from "./status.js";
import { answerUnary, CALLER_GONE, contextOf } from "./unary-call.js";

type Response = MessageInitShape<typeof StreamCallsResponseSchema>;
type Outcome = NonNullable<MessageInitShape<typeof CallResultSchema>["outcome"]>;

/** Room for the tags, lengths and ids around one result. */
const ENVELOPE_BYTES = 64;
const MAX_RESPONSE_BYTES = LIMITS.rpcMessageBytes - ENVELOPE_BYTES;

const CANCELLED: Ending = { status: STATUS.CANCELLED, message: "The call was cancelled" };

export interface CallStreamContext {
  readonly gate: Gate;
  /** The unary methods, by their paths. */
  readonly methods: ReadonlyMap<string, Method>;
  readonly clock: Clock;
  readonly log: Log;
}

interface OpenCall {
  readonly id: bigint;
  readonly signal: Aborter;
  pass?: Pass;
  cancelTimeout?(): void;
}

interface Result {
  readonly call: OpenCall;
  readonly outcome: Outcome;
  readonly sizeBytes: number;
}

/** One client's stream of calls: those under way, and the results that are about to be sent. `call.proto` has the rules. */
export class CallStream {
  readonly #underWay = new Map<bigint, OpenCall>();
  readonly #results: Result[] = [];
  #resultBytes = 0;
  #lastId = 0n;
  /** Set once no more calls are taken. */
  #ending?: { readonly error?: unknown };
  #mustSayClosing = false;
  #resumeWriting?: () => void;
  #resumeReading?: () => void;

  constructor(
    private readonly context: CallStreamContext,
    private readonly authorization: string | undefined,
  ) {}

  /** Begins the calls as they come. It never rejects. */
  async read(requests: AsyncIterable<StreamCallsRequest>): Promise<void> {
    try {
      const incoming = requests[Symbol.asyncIterator]();
      while (await this.#readMessage(incoming));
      this.#ending ??= {};
      this.#flushSoon();
    } catch (error) {
      this.close(error);
    }
  }

  /** Takes no more calls and tells the client so. The stream ends with `error` once those under way have their results. */
  close(error: unknown): void {
    if (this.#ending) return;
    this.#ending = { error };
    this.#mustSayClosing = true;
    this.#flushSoon();
  }

  /** Gives up all calls, because nobody will read their results. */
  abandon(): void {
    this.#ending ??= {};
    for (const id of this.#underWay.keys()) this.#giveUp(id, CANCELLED);
    while (this.#results.length > 0) this.#nextResponse();
    this.#flushSoon();
  }

  async *responses(): AsyncGenerator<Response> {
    for (;;) {
      if (this.#results.length > 0 || this.#mustSayClosing) yield this.#nextResponse();
      else if (this.#ending && this.#underWay.size === 0) break;
      else {
        await new Promise<void>((resolve) => {
          this.#resumeWriting = resolve;
        });
      }
    }
    if (this.#ending.error) throw this.#ending.error;
  }

  /** Gives false after the last. Each message has a call of its own, so that none stays in memory until the next comes. */
  async #readMessage(incoming: AsyncIterator<StreamCallsRequest>): Promise<boolean> {
    const { done, value } = await incoming.next();
    if (done) return false;
    this.#take(value);
    // A refused call holds no place, so only this bounds what a client that never reads can pile up.
    while (this.#resultBytes > LIMITS.streamBufferBytes) {
      await new Promise<void>((resolve) => {
        this.#resumeReading = resolve;
      });
    }
    return true;
  }

  #take({ calls, cancelledIds }: StreamCallsRequest): void {
    if (calls.length > LIMITS.callsPerMessage) {
      this.close(broken(`A message has ${calls.length} calls; the limit is ${LIMITS.callsPerMessage}`));
    }
    for (const call of calls) {
      if (call.id <= this.#lastId) this.close(broken(`The call id ${call.id} is not higher than ${this.#lastId}`));
      if (this.#ending) break;
      this.#lastId = call.id;
      this.#begin(call);
    }
    for (const id of cancelledIds) this.#giveUp(id, CANCELLED);
  }

  #begin({ id, method: path, request, timeoutMs, traceparent, authorization }: Call): void {
    const { gate, methods, clock } = this.context;
    const call: OpenCall = { id, signal: new Aborter(), pass: undefined, cancelTimeout: undefined };
    this.#underWay.set(id, call);
    const method = methods.get(path);
    try {
      if (!method) throw unknownMethod(path);
      call.pass = gate.admit(path, authorization || this.authorization);
    } catch (error) {
      this.#fail(call, path, error);
      return;
    }
    if (timeoutMs > 0) call.cancelTimeout = clock.after(timeoutMs, () => this.#giveUp(id, DEADLINE_EXCEEDED));
    // The request is copied, or a call that waits would keep its whole message in memory.
    answerUnary(method, Buffer.from(request), call.pass, contextOf(call.pass, call.signal, traceparent)).then(
      (reply) => this.#finish(call, outcomeOf(reply)),
      (error) => this.#fail(call, path, error),
    );
  }

  #giveUp(id: bigint, ending: Ending): void {
    const call = this.#underWay.get(id);
    if (!call) return;
    this.#finish(call, failure(ending));
    call.signal.abort(CALLER_GONE);
  }

  #fail(call: OpenCall, path: string, error: unknown): void {
    if (!call.signal.aborted) this.#finish(call, failure(endingOf(error, path, this.context.log)));
  }

  #finish(call: OpenCall, outcome: Outcome): void {
    if (!this.#underWay.delete(call.id)) return;
    call.cancelTimeout?.();
    const sizeBytes = ENVELOPE_BYTES + sizeBound(outcome);
    this.#results.push({ call, outcome, sizeBytes });
    this.#resultBytes += sizeBytes;
    this.#flushSoon();
  }

  /** From here on the results count against the stream's own pass, so their calls give theirs up. */
  #nextResponse(): Response {
    let count = 0;
    let sizeBytes = 0;
    for (const result of this.#results) {
      if (count > 0 && sizeBytes + result.sizeBytes > LIMITS.streamBufferBytes) break;
      sizeBytes += result.sizeBytes;
      result.call.pass?.leave();
      count++;
    }
    this.#resultBytes -= sizeBytes;
    this.#resumeReading?.();
    this.#resumeReading = undefined;
    const closing = this.#mustSayClosing ? { lastCallId: this.#lastId } : undefined;
    this.#mustSayClosing = false;
    return { results: this.#results.splice(0, count).map(({ call, outcome }) => ({ id: call.id, outcome })), closing };
  }

  /** Waits for the promises now pending, so that the results of one group commit share one message. */
  #flushSoon(): void {
    if (this.#resumeWriting) process.nextTick(this.#resumeWriting);
    this.#resumeWriting = undefined;
  }
}

function failure(value: Ending): Outcome {
  return { case: "failure", value };
}

function outcomeOf(reply: Buffer): Outcome {
  if (reply.length <= MAX_RESPONSE_BYTES) return { case: "response", value: reply };
  const message = `The response has ${reply.length} bytes; the limit is ${MAX_RESPONSE_BYTES}`;
  return failure({ status: STATUS.RESOURCE_EXHAUSTED, message });
}

/** A UTF-16 unit takes at most 3 bytes. */
function sizeBound(outcome: Outcome): number {
  if (outcome.case !== "failure") return outcome.value?.length ?? 0;
  const { message = "", code = "", details } = outcome.value;
  return 3 * message.length + code.length + (details?.length ?? 0);
}

function broken(message: string): Refusal {
  return new Refusal("invalid", "INVALID_ARGUMENT", message);
}
