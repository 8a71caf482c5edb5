import type { Amount, ProtocolParameters } from "../../core/chain/values.js";
import { KEY_HASH_BYTES, MAX_INT64 } from "./bytes.js";
import { type Output, raisedToMinimum, type Target, withMoreLovelace } from "./output.js";
import { byPolicy, lovelaceIn, sum, tokensIn, type Value } from "./value.js";

// Upper bounds on the CBOR of a value, which let tokens be packed in one pass and without encoding them.
/** The pair's head, the lovelace, and the head of the map of policies. */
const VALUE_BYTES = 1 + 9 + 3;
/** The id with its head, and the head of the map of assets. */
const POLICY_BYTES = 2 + KEY_HASH_BYTES + 3;
/** The head of the name, and the quantity. */
const ASSET_BYTES = 2 + 9;

type Change = { readonly outputs: readonly Output[] } | { readonly lackingLovelace: bigint };

/** Lays out a surplus in as many outputs as the limits on size and quantity demand, each with its own minimum ada. */
export function makeChange(surplus: Value, target: Target, parameters: ProtocolParameters): Change {
  if (surplus.size === 0) return { outputs: [] };
  const outputs = portion(tokensIn(surplus))
    .flatMap((tokens) => bundle(tokens, parameters.maxValueBytes))
    .map((tokens) => raisedToMinimum({ ...target, value: sum(tokens) }, parameters));
  const spare = outputs.reduce((left, { value }) => left - lovelaceIn(value), lovelaceIn(surplus));
  if (spare < 0n) return { lackingLovelace: -spare };
  return {
    outputs: outputs.map((output, index) => (index === outputs.length - 1 ? withMoreLovelace(output, spare) : output)),
  };
}

/**
 * Splits tokens into portions in which no quantity is above the limit. Anyone can mint a token and send a wallet
 * several outputs that each hold the most of it, and one change output cannot hold their sum.
 */
function portion(tokens: readonly Amount[]): Amount[][] {
  const portions: Amount[][] = [[]];
  for (const { unit, quantity } of tokens) {
    const wholeCount = Number((quantity - 1n) / MAX_INT64);
    for (let index = 0; index <= wholeCount; index++) {
      const share = index < wholeCount ? MAX_INT64 : quantity - BigInt(wholeCount) * MAX_INT64;
      portions[index] ??= [];
      portions[index]?.push({ unit, quantity: share });
    }
  }
  return portions;
}

/** There is always a bundle, even an empty one, to carry the lovelace. */
function bundle(tokens: readonly Amount[], maxValueBytes: number): Amount[][] {
  let current: Amount[] = [];
  const bundles = [current];
  let bytes = VALUE_BYTES;
  for (const [policyId, assets] of byPolicy(tokens)) {
    bytes += POLICY_BYTES;
    for (const { assetName, quantity } of assets) {
      const assetBytes = ASSET_BYTES + assetName.length / 2;
      if (bytes + assetBytes > maxValueBytes) {
        current = [];
        bundles.push(current);
        bytes = VALUE_BYTES + POLICY_BYTES;
      }
      current.push({ unit: policyId + assetName, quantity });
      bytes += assetBytes;
    }
  }
  return bundles;
}
