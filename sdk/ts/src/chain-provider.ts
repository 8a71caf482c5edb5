import type { MessageInitShape } from "@bufbuild/protobuf";
import { RefusedError } from "./exceptions.js";
import type { ChainAnswerSchema, ChainCallback } from "./v1.js";
import type { Awaitable, CallbackContext } from "./values.js";

type Question = Exclude<ChainCallback["request"], { case: undefined }>;
type ChainAnswer = MessageInitShape<typeof ChainAnswerSchema>;
type Reply<Case> = Extract<ChainAnswer["response"], { case: Case }>["value"];

type Methods = {
  [Asked in Question as Asked["case"]]: (
    query: Asked["value"],
    context: CallbackContext,
  ) => Awaitable<Reply<Asked["case"]>>;
};

const HISTORY_QUESTIONS = ["listHistory", "transactionCbor", "transactionInputs"] as const;

/**
 * A chain backend inside the host: one method for each question of `ChainCallback`, such as `tip` or `utxosAt`. The three
 * about a wallet's history are optional, but without them a restored store cannot learn what it has paid.
 */
export type ChainProvider = Omit<Methods, (typeof HISTORY_QUESTIONS)[number]> & Partial<Methods>;

/** Throws if the provider has only some of the three methods, which would switch the history off unseen. */
export function hasHistory(chain: ChainProvider | undefined): boolean {
  const missing = HISTORY_QUESTIONS.filter((question) => !chain?.[question]);
  if (missing.length === 0 || missing.length === HISTORY_QUESTIONS.length) return missing.length === 0;
  throw new TypeError(`The chain provider answers a part of a wallet's history, but lacks ${missing.join(" and ")}`);
}

export async function askChain(
  chain: ChainProvider | undefined,
  { request }: ChainCallback,
  context: CallbackContext,
): Promise<ChainAnswer> {
  if (!request.case || !chain?.[request.case]) {
    throw new RefusedError(`This host's chain provider does not answer ${request.case ?? "that question"}`);
  }
  // The compiler cannot see that a case, its query and its reply belong together.
  const value = await chain[request.case]?.(request.value as never, context);
  return { response: { case: request.case, value } } as ChainAnswer;
}
