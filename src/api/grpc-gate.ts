/** Puts the gate in front of grpc-js, so that a call that is refused is never read. */
import type { ServerHttp2Stream } from "node:http2";
import type * as grpc from "@grpc/grpc-js";
import { LIMITS } from "../core/limits.js";
import type { Gate, Pass } from "./gate.js";

/** A flag byte and a length come before each message. */
const PREFIX_BYTES = 5;

/**
 * What grpc-js hands its first interceptor. Its types hide these two fields, but its public hooks only tell of a
 * message once all of it is in memory.
 */
interface OpenFields {
  readonly stream: ServerHttp2Stream;
  readonly metadata: grpc.Metadata & { [PASS]?: Pass };
}

const PASS = Symbol("pass");

export function gateInterceptor(
  gate: Gate,
  statusOf: (error: unknown, path: string) => grpc.StatusObject,
): grpc.ServerInterceptor {
  return ({ path, requestStream }, call) => {
    const { stream, metadata } = call as unknown as OpenFields;
    try {
      const pass = gate.admit(path, metadata.get("authorization")[0]?.toString());
      metadata[PASS] = pass;
      stream.on("close", () => pass.leave());
      if (requestStream) return call as grpc.ServerInterceptingCall;
      stream.once("data", (first: Buffer) => {
        try {
          pass.holdRequest(first.length < PREFIX_BYTES ? LIMITS.rpcMessageBytes : first.readUInt32BE(1));
        } catch (error) {
          call.sendStatus(statusOf(error, path));
        }
      });
    } catch (error) {
      call.sendStatus(statusOf(error, path));
    }
    return call as grpc.ServerInterceptingCall;
  };
}

/** A handler only runs for a call that was given one. */
export function passOf({ metadata }: { readonly metadata: grpc.Metadata }): Pass {
  return (metadata as OpenFields["metadata"])[PASS] as Pass;
}
