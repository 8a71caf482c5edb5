/** One HTTP/2 stream as a gRPC call, as in https://github.com/grpc/grpc/blob/master/doc/PROTOCOL-HTTP2.md. */
import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from "node:http2";
import { gunzipSync, inflateSync } from "node:zlib";
import { framed } from "../../wire/frames.js";
import { Inbox } from "../../wire/inbox.js";
import { LIMITS } from "../core/limits.js";
import { Aborter } from "../core/signal.js";
import type { Pass } from "./gate.js";
import { CODE_TRAILER, DEADLINE_EXCEEDED, type Ending, STATUS, StatusError } from "./status.js";
import { CALLER_GONE } from "./unary-call.js";

const HEADERS = {
  ":status": 200,
  "content-type": "application/grpc+proto",
  "grpc-accept-encoding": "identity,deflate,gzip",
};

const TIMEOUT_UNITS_MS = { H: 3_600_000, M: 60_000, S: 1_000, m: 1, u: 1e-3, n: 1e-6 };
/** Node.js fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Small messages share buffers with others, so they hold more memory than their bytes say. */
const MAX_UNSENT_MESSAGES = 16;

export class GrpcCall {
  /** Aborted when the call is over, as when the caller goes or its deadline passes. */
  readonly signal = new Aborter();
  #pass?: Pass;
  #inbox?: Inbox;
  #resumeWriting?: () => void;
  #unsentBytes = 0;
  #unsentMessages = 0;
  #deadline?: NodeJS.Timeout;

  constructor(
    private readonly stream: ServerHttp2Stream,
    private readonly headers: IncomingHttpHeaders,
  ) {
    stream.on("close", () => {
      this.#abort();
      this.#pass?.leave();
    });
  }

  header(name: string): string | undefined {
    return this.headers[name]?.toString();
  }

  /**
   * Begins to read a call that the gate has let in. With `countsRequests`, a message that is on its way counts against
   * the pass from when it gives its length, so one that has no room is refused before it is buffered.
   */
  begin(pass: Pass, countsRequests: boolean): void {
    this.#pass = pass;
    this.#keepDeadline();
    this.#inbox = new Inbox(this.stream, {
      checkSize(sizeBytes) {
        if (sizeBytes > LIMITS.rpcMessageBytes) throw tooLarge("request", sizeBytes);
      },
      hold: countsRequests ? (sizeBytes, mayRefuse) => pass.holdRequest(sizeBytes, mayRefuse) : undefined,
      errorAtEnd: (isCut) => isCut && new StatusError(STATUS.INTERNAL, "The request ended within a message"),
    });
  }

  /** The request of a method that takes only one. */
  async request(): Promise<Buffer> {
    const request = await this.#nextMessage();
    if (!request) throw new StatusError(STATUS.UNIMPLEMENTED, "The call has no request");
    this.#inbox?.end();
    return request;
  }

  /** This is no generator, because one would keep the last message in memory while it waits for the next. */
  requests<Request>(decode: (message: Buffer) => Request): AsyncIterable<Request> {
    const next = async (): Promise<IteratorResult<Request>> => {
      try {
        const message = await this.#nextMessage();
        return message ? { value: decode(message) } : { done: true, value: undefined };
      } catch (error) {
        this.#inbox?.end(error);
        throw error;
      }
    };
    return { [Symbol.asyncIterator]: () => ({ next }) };
  }

  /** Gives a promise while the buffer is full. Waiting for it is what keeps a slow consumer from costing memory. */
  send(message: Buffer): Promise<void> | undefined {
    const sizeBytes = message.length;
    if (sizeBytes > LIMITS.rpcMessageBytes) throw tooLarge("response", sizeBytes);
    if (this.#isOver()) throw CALLER_GONE;
    this.#pass?.holdReply(this.#unsentBytes + sizeBytes);
    this.#unsentBytes += sizeBytes;
    this.#unsentMessages++;
    if (!this.stream.headersSent) this.stream.respond(HEADERS, { waitForTrailers: true });
    this.stream.write(framed(message), () => {
      this.#unsentBytes -= sizeBytes;
      this.#pass?.holdReply(this.#unsentBytes);
      if (--this.#unsentMessages === 0) this.#resumeWriting?.();
    });
    if (this.#unsentBytes <= LIMITS.streamBufferBytes && this.#unsentMessages < MAX_UNSENT_MESSAGES) return undefined;
    return new Promise((resolve) => {
      this.#resumeWriting = resolve;
    });
  }

  /** Gives the status, after whatever has been sent. Only the first counts. */
  end(ending: Ending): void {
    if (this.#isOver()) return;
    const { stream } = this;
    const trailers = trailersOf(ending);
    if (stream.headersSent) {
      stream.once("wantTrailers", () => stream.sendTrailers(trailers));
      stream.end();
    } else stream.respond({ ...HEADERS, ...trailers }, { endStream: true });
    this.#abort();
  }

  #keepDeadline(): void {
    const header = this.header("grpc-timeout");
    if (header === undefined) return;
    const [, amount, unit] = /^(\d+)([HMSmun])$/.exec(header) ?? [];
    if (!unit) throw new StatusError(STATUS.INTERNAL, "The header grpc-timeout is malformed");
    const timeoutMs = Number(amount) * TIMEOUT_UNITS_MS[unit as keyof typeof TIMEOUT_UNITS_MS];
    if (timeoutMs <= MAX_TIMER_MS) this.#deadline = setTimeout(() => this.end(DEADLINE_EXCEEDED), timeoutMs);
  }

  async #nextMessage(): Promise<Buffer | undefined> {
    const frame = await this.#inbox?.next();
    if (!frame?.isCompressed) return frame?.message;
    return decompress(frame.message, (this.#pass as Pass).maxRequestBytes, this.header("grpc-encoding"));
  }

  /** A stream is closed a moment before it says so. */
  #isOver(): boolean {
    if (this.stream.closed || this.stream.destroyed) this.#abort();
    return this.signal.aborted;
  }

  #abort(): void {
    clearTimeout(this.#deadline);
    this.signal.abort(CALLER_GONE);
    this.#inbox?.end(CALLER_GONE);
    // What a refused caller goes on sending is thrown away.
    this.stream.resume();
    this.#resumeWriting?.();
  }
}

function trailersOf({ status, message, code, details }: Ending): OutgoingHttpHeaders {
  const trailers: OutgoingHttpHeaders = { "grpc-status": status };
  if (message) trailers["grpc-message"] = encodeURI(message);
  if (code) trailers[CODE_TRAILER] = code;
  if (details) trailers["grpc-status-details-bin"] = Buffer.from(details).toString("base64");
  return trailers;
}

function decompress(message: Buffer, maxBytes: number, encoding = "identity"): Buffer {
  if (encoding === "identity") return message;
  if (encoding !== "gzip" && encoding !== "deflate") {
    throw new StatusError(STATUS.UNIMPLEMENTED, "A request may be compressed only with gzip or deflate");
  }
  try {
    return (encoding === "gzip" ? gunzipSync : inflateSync)(message, { maxOutputLength: maxBytes });
  } catch (error) {
    if (!(error instanceof RangeError)) throw new StatusError(STATUS.INTERNAL, `The request is not valid ${encoding}`);
    throw tooLarge("request, once decompressed,", "more", maxBytes);
  }
}

function tooLarge(what: string, sizeBytes: number | "more", maxBytes: number = LIMITS.rpcMessageBytes): StatusError {
  const message = `A message may have ${maxBytes} bytes, and the ${what} has ${sizeBytes}`;
  return new StatusError(STATUS.RESOURCE_EXHAUSTED, message);
}
