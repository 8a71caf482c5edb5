import { type ClientHttp2Stream, constants, type IncomingHttpHeaders } from "node:http2";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { codeFromHttpStatus, findTrailerError } from "@connectrpc/connect/protocol-grpc";
import type { Http2SessionManager } from "@connectrpc/connect-node";

/** A flag byte and a length come before each message. */
const PREFIX_BYTES = 5;

interface Reply {
  /** The headers and the trailers together. */
  readonly fields: IncomingHttpHeaders;
  readonly body: Buffer;
}

/**
 * Makes plain unary calls straight on the connection, for about a third of the CPU time that the general transport
 * takes. A call with a timeout, a signal or headers of its own still goes through that.
 */
export function withQuickUnary(
  transport: Transport,
  sessions: Http2SessionManager,
  extraHeaders: Readonly<Record<string, string>>,
  maxMessageBytes: number,
): Transport {
  const headers = { "content-type": "application/grpc", te: "trailers", ...extraHeaders };
  return {
    stream: transport.stream,
    async unary(method, signal, timeoutMs, header, input, contextValues) {
      if (signal || timeoutMs !== undefined || header) {
        return transport.unary(method, signal, timeoutMs, header, input, contextValues);
      }
      const frame = framed(toBinary(method.input, create(method.input, input)), maxMessageBytes);
      const { fields, body } = await sessions
        .request("POST", `/${method.parent.typeName}/${method.name}`, headers, {})
        .then((stream) => exchange(stream, frame, sessions))
        .catch((error) => Promise.reject(ConnectError.from(error, Code.Unavailable)));
      if (fields["grpc-status"] !== "0") throw errorOf(fields);
      return {
        stream: false,
        service: method.parent,
        method,
        message: fromBinary(method.output, body.subarray(PREFIX_BYTES)),
        get header(): Headers {
          return headersOf(fields);
        },
        get trailer(): Headers {
          return headersOf(fields);
        },
      };
    },
  };
}

function framed(message: Uint8Array, maxBytes: number): Buffer {
  if (message.length > maxBytes) {
    throw new ConnectError(`The request has ${message.length} bytes; the limit is ${maxBytes}`, Code.ResourceExhausted);
  }
  const frame = Buffer.concat([Buffer.alloc(PREFIX_BYTES), message]);
  frame.writeUInt32BE(message.length, 1);
  return frame;
}

function exchange(stream: ClientHttp2Stream, frame: Buffer, sessions: Http2SessionManager): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const fields: IncomingHttpHeaders = {};
    const chunks: Buffer[] = [];
    const keep = (more: IncomingHttpHeaders): unknown => Object.assign(fields, more);
    stream.on("response", keep).on("trailers", keep).on("error", reject);
    stream.on("data", (chunk: Buffer) => chunks.push(chunk));
    stream.on("close", () => {
      if (chunks.length > 0) sessions.notifyResponseByteRead(stream);
      resolve({ fields, body: Buffer.concat(chunks) });
    });
    stream.end(frame);
  });
}

function errorOf(fields: IncomingHttpHeaders): ConnectError {
  const status = Number(fields[constants.HTTP2_HEADER_STATUS] ?? 200);
  const code = status === 200 ? Code.Unavailable : codeFromHttpStatus(status);
  return findTrailerError(headersOf(fields)) ?? new ConnectError("The call ended without a gRPC status", code);
}

function headersOf(fields: IncomingHttpHeaders): Headers {
  const named = Object.entries(fields).filter(([name]) => !name.startsWith(":"));
  return new Headers(named.map(([name, value]): [string, string] => [name, String(value)]));
}
