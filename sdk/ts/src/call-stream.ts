import type { MessageInitShape } from "@bufbuild/protobuf";
import { Code, ConnectError, encodeBinaryHeader } from "@connectrpc/connect";
import { findTrailerError } from "@connectrpc/connect/protocol-grpc";
import { decodeMessage } from "../../../wire/decode.js";
import { encodeMessage } from "../../../wire/encode.js";
import type { GrpcCall } from "./grpc-call.js";
import type { Patience } from "./patience.js";
import * as v1 from "./v1.js";

/** A larger request would hold up the small ones behind it, and gains nothing by sharing. */
export const MAX_SHARED_REQUEST_BYTES = 256 * 1024;

const BATCH_BYTES = 512 * 1024;
const CALLS_PER_MESSAGE = 1_000;
/** An open stream keeps the process alive, so it does not wait long for another call. Opening one costs little. */
const IDLE_MS = 50;

/** With `untaken` the call has done nothing. With `broken` it may or may not have taken effect. */
export type Fate =
  | { readonly kind: "answered"; readonly response: Uint8Array }
  | { readonly kind: "untaken" }
  | { readonly kind: "broken"; readonly error: ConnectError };

const UNTAKEN: Fate = { kind: "untaken" };

interface OpenCall {
  readonly id: number;
  readonly method: string;
  readonly request: Uint8Array;
  readonly traceparent?: string;
  readonly patience: Patience;
  resolve(fate: Fate): void;
  reject(error: unknown): void;
  stopWatching?(): void;
}

/** One `StreamCalls` stream, and the calls that wait on it. `call.proto` has the rules. */
export class CallStream {
  readonly #calls = new Map<number, OpenCall>();
  #unsent: OpenCall[] = [];
  #cancelledIds: bigint[] = [];
  #lastId = 0;
  #lastSentId = 0;
  /** The sidecar owes a result for each call that was sent, even if nobody waits for it any more. */
  #owedResults = 0;
  #stream?: GrpcCall;
  #takesCalls = true;
  #isFlushDue = false;
  #idleTimer?: NodeJS.Timeout;
  /** Resolves when the stream is over. */
  readonly ended: Promise<void>;

  constructor(opening: Promise<GrpcCall>) {
    this.ended = this.#read(opening);
  }

  get takesCalls(): boolean {
    return this.#takesCalls;
  }

  /** Rejects as the unary call would, if the sidecar refuses the call or its caller gives up. */
  call(method: string, request: Uint8Array, patience: Patience, traceparent?: string): Promise<Fate> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const stopWatching = patience.watch((error) => this.#giveUp(id, error));
      const call = { id, method, request, traceparent, patience, resolve, reject, stopWatching };
      this.#calls.set(id, call);
      this.#unsent.push(call);
      this.#flushSoon();
    });
  }

  /** Fails every call with `error`, and repeats none. */
  cancel(error: ConnectError): void {
    this.#takesCalls = false;
    for (const id of this.#calls.keys()) this.#remove(id)?.reject(error);
    this.#stream?.cancel(error);
  }

  async #read(opening: Promise<GrpcCall>): Promise<void> {
    let hasHeard = false;
    let error: ConnectError | undefined;
    try {
      const stream = await opening;
      this.#stream = stream;
      this.#flush();
      this.#watchIdleness();
      for (let message = await stream.next(); message; message = await stream.next()) {
        hasHeard = true;
        this.#take(decodeMessage(v1.StreamCallsResponseSchema, message));
      }
    } catch (thrown) {
      error = ConnectError.from(thrown);
      this.#stream?.cancel(error);
    }
    this.#stopAfter(!hasHeard && (this.#stream?.wasRefused || refusesStream(error)) ? 0 : this.#lastSentId);
    const reason = `The stream of calls ended before this call's result: ${error?.rawMessage ?? "no reason was given"}`;
    for (const id of this.#calls.keys()) {
      this.#remove(id)?.resolve({ kind: "broken", error: new ConnectError(reason, Code.Unavailable, {}, [], error) });
    }
    clearTimeout(this.#idleTimer);
  }

  #take({ results, closing }: v1.StreamCallsResponse): void {
    this.#owedResults -= results.length;
    for (const { id, outcome } of results) {
      const call = this.#remove(Number(id));
      if (outcome.case === "response") call?.resolve({ kind: "answered", response: outcome.value });
      else call?.reject(errorOf(outcome.value));
    }
    if (closing) this.#stopAfter(Number(closing.lastCallId));
  }

  #stopAfter(lastTakenId: number): void {
    this.#takesCalls = false;
    for (const id of this.#calls.keys()) if (id > lastTakenId) this.#remove(id)?.resolve(UNTAKEN);
  }

  #giveUp(id: number, error: ConnectError): void {
    this.#remove(id)?.reject(error);
    if (id > this.#lastSentId) return;
    this.#cancelledIds.push(BigInt(id));
    this.#flushSoon();
  }

  #remove(id: number): OpenCall | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    call?.stopWatching?.();
    this.#watchIdleness();
    return call;
  }

  #watchIdleness(): void {
    if (this.#calls.size > 0 || !this.#stream) return;
    this.#idleTimer ??= setTimeout(() => this.#endIfIdle(), IDLE_MS).unref();
    this.#idleTimer.refresh();
  }

  #endIfIdle(): void {
    if (this.#calls.size > 0) return;
    this.#takesCalls = false;
    // A sidecar that still owes results may be stalled, and would never end its side.
    if (this.#owedResults > 0) this.cancel(new ConnectError("Nobody waits for a result", Code.Canceled));
    else this.#stream?.endRequests();
  }

  /** Waits for the promises now pending, so that the calls that follow from one message of results share one message. */
  #flushSoon(): void {
    if (!this.#isFlushDue) process.nextTick(() => this.#flush());
    this.#isFlushDue = true;
  }

  #flush(): void {
    this.#isFlushDue = false;
    if (!this.#stream?.takesRequests) return;
    let calls: MessageInitShape<typeof v1.CallSchema>[] = [];
    let sizeBytes = 0;
    const send = (): void => {
      void this.#stream?.send(encodeMessage(v1.StreamCallsRequestSchema, { calls, cancelledIds: this.#cancelledIds }));
      [calls, sizeBytes, this.#cancelledIds] = [[], 0, []];
    };
    for (const { id, method, request, traceparent, patience } of this.#unsent) {
      if (!this.#calls.has(id)) continue;
      calls.push({ id: BigInt(id), method, request, traceparent, timeoutMs: patience.leftMs });
      this.#lastSentId = id;
      this.#owedResults++;
      sizeBytes += request.length;
      if (sizeBytes >= BATCH_BYTES || calls.length === CALLS_PER_MESSAGE) send();
    }
    this.#unsent = [];
    if (calls.length + this.#cancelledIds.length > 0) send();
  }
}

/** These come only from a sidecar that has read nothing, if they come before any response. */
function refusesStream(error: ConnectError | undefined): boolean {
  if (!error) return false;
  const isOverloaded = error.metadata.get("sideflow-code") === "OVERLOADED";
  return isOverloaded || [Code.Unimplemented, Code.Unauthenticated, Code.PermissionDenied].includes(error.code);
}

function errorOf(failure: v1.CallFailure | undefined): ConnectError {
  const trailer = new Headers({
    "grpc-status": String(failure?.status),
    "grpc-message": encodeURIComponent(failure?.message ?? ""),
  });
  if (failure?.code) trailer.set("sideflow-code", failure.code);
  if (failure?.details.length) trailer.set("grpc-status-details-bin", encodeBinaryHeader(failure.details));
  return findTrailerError(trailer) ?? new ConnectError("The call failed with no status", Code.Internal);
}
