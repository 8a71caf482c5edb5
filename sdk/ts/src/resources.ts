import type { MessageInitShape } from "@bufbuild/protobuf";
import { RefusedError } from "./exceptions.js";
import type { ResourceSchema, SignCallback, WitnessSchema } from "./v1.js";
import type { Awaitable, CallbackContext } from "./values.js";

export type Description = MessageInitShape<typeof ResourceSchema>;
export type Witness = MessageInitShape<typeof WitnessSchema>;

/** What stands behind a reference such as `account://treasury`. `createSigner` makes one from keys. */
export interface Resource {
  describe(ref: string, context: CallbackContext): Awaitable<Description>;
  /** Hash `request.bodyCbor` yourself, and sign that hash. A script that needs no signature leaves this out. */
  sign?(request: SignCallback, context: CallbackContext): Awaitable<Witness[]>;
}

/** Gives a secret's text, or a payload's CBOR in hex. */
export type Resolver = (ref: string, context: CallbackContext) => Awaitable<string>;

/** Takes the exact reference if it is offered, and otherwise the longest pattern that covers it. */
export function findByRef<Value>(offered: ReadonlyMap<string, Value>, what: string, ref: string): Value {
  const covering = [...offered.keys()].filter(
    (pattern) => pattern.endsWith("*") && ref.startsWith(pattern.slice(0, -1)),
  );
  const [longest = ref] = covering.sort((a, b) => b.length - a.length);
  const found = offered.get(ref) ?? offered.get(longest);
  if (found === undefined) throw new RefusedError(`This host has no ${what} for ${ref}`);
  return found;
}
