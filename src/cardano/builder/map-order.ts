import type { Hex } from "../../core/chain/values.js";
import { entriesOf, fieldsOf, fromHex, membersOf, toHex } from "../raw-cbor.js";

const WITHDRAWALS_KEY = 5;
const VOTES_KEY = 19;

/**
 * A hardware wallet signs only a body whose maps are in canonical order (CIP-21). CSL writes them so, apart from the
 * withdrawals and the votes. Redeemers point into the ledger's own order of those, whatever order they are written in.
 */
export function withCanonicalMaps(txCbor: Hex): Hex {
  const bytes = fromHex(txCbor);
  const fields = fieldsOf(membersOf(bytes)[0] as Uint8Array);
  const [withdrawals, votes] = [fields.get(WITHDRAWALS_KEY), fields.get(VOTES_KEY)];
  if (withdrawals) sortInPlace(withdrawals);
  if (votes) {
    for (const [, votesOfOneVoter] of entriesOf(votes)) sortInPlace(votesOfOneVoter);
    sortInPlace(votes);
  }
  return toHex(bytes);
}

/** Shorter keys come first, and those of one length in the order of their bytes (RFC 7049, section 3.9). */
function sortInPlace(map: Uint8Array): void {
  const entries = entriesOf(map).sort(([left], [right]) => left.length - right.length || Buffer.compare(left, right));
  const sorted = Buffer.concat(entries.flat());
  map.set(sorted, map.length - sorted.length);
}
