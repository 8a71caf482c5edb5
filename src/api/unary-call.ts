/** What a unary call in protobuf goes through once it has a pass, whether it came by itself or on a stream of calls. */
import type { DescMessage, MessageInitShape } from "@bufbuild/protobuf";
import { decodeMessage } from "../../wire/decode.js";
import { encodeMessage } from "../../wire/encode.js";
import { Refusal } from "../core/errors.js";
import type { Signal } from "../core/signal.js";
import { readTraceparent } from "../core/traceparent.js";
import type { Pass } from "./gate.js";
import { checkBinaryFields } from "./request-fields.js";
import type { CallContext, Method } from "./service.js";

export const CALLER_GONE = new Error("The caller has gone");

export function contextOf(pass: Pass, signal: Signal, traceparent?: string, authorization?: string): CallContext {
  return {
    signal,
    authorization,
    tokenName: pass.bearer?.name,
    role: pass.bearer?.role,
    wallets: pass.bearer?.wallets,
    traceparent: readTraceparent(traceparent),
    countAs: (calls) => pass.countAs(calls),
  };
}

/** Gives the encoded reply, which stays counted against the pass until that leaves. */
export async function answerUnary(
  { descriptor: { input, output }, handle }: Method,
  request: Uint8Array,
  pass: Pass,
  context: CallContext,
): Promise<Buffer> {
  pass.holdRequest(request.length);
  if (pass.onlyReads) await pass.awaitTurn(context.signal);
  const response = await handle(readRequest(input, request), context);
  const reply = encodeMessage(output, response as MessageInitShape<typeof output>);
  pass.holdReply(reply.length);
  return reply;
}

export function readRequest(schema: DescMessage, bytes: Uint8Array): unknown {
  checkBinaryFields(schema, bytes);
  try {
    return decodeMessage(schema, bytes);
  } catch {
    throw new Refusal("invalid", "INVALID_ARGUMENT", `The request is not a well-formed ${schema.typeName}`);
  }
}
