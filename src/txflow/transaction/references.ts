/** References to a host's resources and to unspent outputs. */
import type { InputRef } from "../../core/chain/transaction-plan.js";
import { isObject } from "../../core/json/value.js";
import { nonBlank, type Reader, record, refine, required, string } from "../document/reader.js";
import { show } from "../document/show.js";
import { nonBlankText, smallInteger, transactionHash } from "./scalars.js";
import { unknownKeysSorted } from "./shapes.js";

const URI = /^([a-z][a-z0-9+.-]*):\/\/(?:[^\s/?#@]*@)?([^\s/?#@:]+)(?::\d*)?(\/[^\s?#]*)?(?:[?#]\S*)?$/i;

export const REFERENCE_RULE = "must be a reference with a scheme and a host, such as account://treasury";

/**
 * The scheme in lower case, then the host and the path as written. A name without `://` is left for the host to make
 * sense of. Gives `undefined` for a malformed reference.
 */
export function normalizeReference(written: string): string | undefined {
  if (!written.includes("://")) return written;
  const [, scheme, host, path = ""] = URI.exec(written) ?? [];
  return scheme && `${scheme.toLowerCase()}://${host}${path}`;
}

export const reference: Reader<string> = refine(
  nonBlank(string),
  (written, place) => normalizeReference(written) ?? place.fail("value", REFERENCE_RULE, show(written)),
);

const outputRef: Reader<InputRef> = refine(
  record({ tx_hash: required(transactionHash), output_index: required(smallInteger(0)) }),
  (written) => ({ txHash: written.tx_hash, outputIndex: written.output_index }),
);

const flowOutputRef: Reader<InputRef> = refine(
  record({ flow_output: required(record({ step: required(nonBlankText), output: required(nonBlankText) })) }),
  (written) => written.flow_output,
);

export const inputRef: Reader<InputRef> = unknownKeysSorted((value, place) =>
  (isObject(value) && value.has("flow_output") ? flowOutputRef : outputRef)(value, place),
);
