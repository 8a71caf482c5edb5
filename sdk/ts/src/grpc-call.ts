import { type ClientHttp2Stream, constants, type IncomingHttpHeaders } from "node:http2";
import type { DescMethod } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { codeFromHttpStatus, findTrailerError } from "@connectrpc/connect/protocol-grpc";
import type { Http2SessionManager } from "@connectrpc/connect-node";
import { framed } from "../../../wire/frames.js";
import { Inbox } from "../../../wire/inbox.js";
import type { Patience } from "./patience.js";

/** The sidecar's own limit, in either direction. */
export const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** The header `grpc-timeout` has at most eight digits. */
const MAX_TIMEOUT_DIGITS = 99_999_999;

export type Fields = Readonly<Record<string, string>>;

export function pathOf({ parent, name }: DescMethod): string {
  return `/${parent.typeName}/${name}`;
}

/**
 * One gRPC call of any kind, straight on its HTTP/2 stream, with its messages as bytes. Connect's own transport takes
 * several times the CPU for each message.
 */
export class GrpcCall {
  /** These two are filled in as they arrive. */
  readonly header = new Headers();
  readonly trailer = new Headers();
  /** Resolves when `header` is whole, or the call has failed. */
  readonly responded: Promise<void>;
  readonly #inbox: Inbox;
  #httpStatus = 200;
  #failure?: ConnectError;
  #resumeWriting?: () => void;

  /** Resolves once there is a connection. If it rejects, nothing was sent. */
  static open(
    sessions: Http2SessionManager,
    method: DescMethod,
    fields: Fields,
    patience?: Patience,
  ): Promise<GrpcCall> {
    return new Promise((resolve, reject) => {
      patience?.throwIfAborted();
      const headers = { "content-type": "application/grpc", te: "trailers", ...timeoutField(patience), ...fields };
      const opening = sessions.request("POST", pathOf(method), headers, {}).then((stream) => new GrpcCall(stream));
      const stopWatching = patience?.watch((error) => {
        reject(error);
        opening.then((call) => call.cancel(error), reject);
      });
      opening.then(
        (call) => {
          if (stopWatching) call.stream.on("close", stopWatching);
          resolve(call);
        },
        (error) => {
          stopWatching?.();
          reject(connectionError(error));
        },
      );
    });
  }

  private constructor(private readonly stream: ClientHttp2Stream) {
    this.#inbox = new Inbox(stream, {
      checkSize: (sizeBytes) => checkSize("response", sizeBytes),
      errorAtEnd: (isWithinMessage) => this.#statusError(isWithinMessage),
    });
    this.responded = new Promise((resolve) => {
      stream.on("response", (fields) => {
        this.#httpStatus = fields[":status"] ?? 200;
        copy(fields, this.header);
        resolve();
      });
      stream.on("close", () => {
        this.#inbox.end(this.#statusError(true));
        this.#resumeWriting?.();
        resolve();
      });
    });
    stream.on("trailers", (fields) => copy(fields, this.trailer));
    stream.on("drain", () => this.#resumeWriting?.());
    stream.on("error", (error) => this.#inbox.end(connectionError(error)));
  }

  /** Whether the server has said that it read none of the call, as when the call crossed its farewell. */
  get wasRefused(): boolean {
    return this.stream.rstCode === constants.NGHTTP2_REFUSED_STREAM;
  }

  get takesRequests(): boolean {
    return this.stream.writable;
  }

  /** Gives a promise while the buffer is full. Once the call is over it does nothing, and `next` says why. */
  send(message: Uint8Array): Promise<void> | undefined {
    checkSize("request", message.length);
    if (!this.takesRequests || this.stream.write(framed(message))) return undefined;
    return new Promise((resolve) => {
      this.#resumeWriting = resolve;
    });
  }

  endRequests(): void {
    this.stream.end();
  }

  /** Gives nothing after the last response, or throws the call's error. The sender is held back until it is asked. */
  async next(): Promise<Buffer | undefined> {
    try {
      const frame = await this.#inbox.next();
      if (this.#failure) throw this.#failure;
      if (frame?.isCompressed) throw new ConnectError("The response is compressed, unasked", Code.Internal);
      if (!frame) this.#close();
      return frame?.message;
    } catch (error) {
      this.#close();
      throw this.#failure ?? error;
    }
  }

  cancel(error: ConnectError): void {
    this.#failure ??= error;
    this.#inbox.end(error);
    this.stream.close(constants.NGHTTP2_CANCEL);
  }

  /** The stream would stay open for as long as our side of it does. A call that ended well has only its last bytes to send. */
  #close(): void {
    if (!this.stream.writableEnded || !this.stream.readableEnded) this.stream.close(constants.NGHTTP2_CANCEL);
  }

  #statusError(isCut: boolean): ConnectError | undefined {
    const fields = this.trailer.has("grpc-status") ? this.trailer : this.header;
    if (fields.get("grpc-status") === "0" && !isCut) return undefined;
    const code = this.#httpStatus === 200 ? Code.Unavailable : codeFromHttpStatus(this.#httpStatus);
    return trailerError(fields) ?? new ConnectError("The call ended without a gRPC status", code);
  }
}

/** Whatever is wrong with a connection, the sidecar is unavailable, unless it was the application that closed it. */
function connectionError(thrown: unknown): ConnectError {
  const error = ConnectError.from(thrown, Code.Unavailable);
  if (error.code === Code.Unavailable || error.code === Code.Canceled) return error;
  return new ConnectError(error.rawMessage, Code.Unavailable, {}, [], error.cause);
}

function trailerError(fields: Headers): ConnectError | undefined {
  try {
    return findTrailerError(fields);
  } catch (malformed) {
    return ConnectError.from(malformed, Code.Internal);
  }
}

export function checkSize(what: "request" | "response", sizeBytes: number): void {
  if (sizeBytes <= MAX_MESSAGE_BYTES) return;
  throw new ConnectError(
    `The ${what} has ${sizeBytes} bytes; the limit is ${MAX_MESSAGE_BYTES}`,
    Code.ResourceExhausted,
  );
}

function timeoutField(patience: Patience | undefined): Fields {
  const leftMs = patience?.leftMs;
  if (!leftMs) return {};
  return { "grpc-timeout": leftMs > MAX_TIMEOUT_DIGITS ? `${Math.ceil(leftMs / 1_000)}S` : `${leftMs}m` };
}

function copy(fields: IncomingHttpHeaders, headers: Headers): void {
  for (const [name, value] of Object.entries(fields)) if (!name.startsWith(":")) headers.set(name, String(value));
}
