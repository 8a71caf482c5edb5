import type { MessageInitShape } from "@bufbuild/protobuf";
import { RefusedError } from "./exceptions.js";
import type { ChainAnswerSchema, ChainCallback } from "./v1.js";
import type { Awaitable, CallbackContext } from "./values.js";

type Question = Exclude<ChainCallback["request"], { case: undefined }>;
type ChainAnswer = MessageInitShape<typeof ChainAnswerSchema>;
type Reply<Case> = Extract<ChainAnswer["response"], { case: Case }>["value"];

/** A chain backend inside the host: one method for each question of `ChainCallback`, such as `tip` or `utxosAt`. */
export type ChainProvider = {
  [Asked in Question as Asked["case"]]: (
    query: Asked["value"],
    context: CallbackContext,
  ) => Awaitable<Reply<Asked["case"]>>;
};

export async function askChain(
  chain: ChainProvider | undefined,
  { request }: ChainCallback,
  context: CallbackContext,
): Promise<ChainAnswer> {
  if (!request.case || !chain?.[request.case]) {
    throw new RefusedError(`This host's chain provider does not answer ${request.case ?? "that question"}`);
  }
  // The compiler cannot see that a case, its query and its reply belong together.
  const value = await chain[request.case](request.value as never, context);
  return { response: { case: request.case, value } } as ChainAnswer;
}
