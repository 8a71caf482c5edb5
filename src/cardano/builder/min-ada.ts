/** Decides when the sender may add ada to an output that holds less than the ledger's minimum. */
import type { ProtocolParameters } from "../../core/chain/values.js";
import { refuse } from "./build-error.js";
import { minimumLovelace, type Output, withMoreLovelace } from "./output.js";
import { lovelaceIn, tokensIn } from "./value.js";

/** The most that the guardrails of Cardano's constitution let the network charge for a byte of an output. */
const MAX_COST_PER_BYTE_LOVELACE = 6_500n;

/** Tops up the ada that rides with something else. Ada that is the whole payment is never changed. */
export function withMinimumAda(output: Output, parameters: ProtocolParameters): Output {
  const minimum = minimumLovelace(output, parameters);
  const written = lovelaceIn(output.value);
  if (written < minimum && holdsOnlyAda(output)) {
    refuse(
      `An output pays ${written} lovelace to ${output.address.text}, which is below the ledger's minimum of ${minimum}. ` +
        "Amounts are in lovelace, and 1 ada is 1000000. Pay at least the minimum",
    );
  }
  return toppedUp(output, minimum, parameters);
}

export function holdsOnlyAda({ value, datum, referenceScript }: Output): boolean {
  return !datum && !referenceScript && tokensIn(value).length === 0;
}

/** The ledger takes an output with any surplus, so it would not catch a top-up that a wrong price has inflated. */
export function toppedUp(output: Output, minimum: bigint, { utxoCostPerByteLovelace }: ProtocolParameters): Output {
  const topUpLovelace = minimum - lovelaceIn(output.value);
  if (topUpLovelace <= 0n) return output;
  if (utxoCostPerByteLovelace > MAX_COST_PER_BYTE_LOVELACE) {
    refuse(
      `The output to ${output.address.text} would need a top-up of ${topUpLovelace} lovelace, because the backend asks ` +
        `${utxoCostPerByteLovelace} lovelace for each byte of an output. Mainnet can ask ${MAX_COST_PER_BYTE_LOVELACE} at most. ` +
        "Check the backend's protocol parameters, or write the output's ada in full",
    );
  }
  return { topUpLovelace, ...withMoreLovelace(output, topUpLovelace) };
}
