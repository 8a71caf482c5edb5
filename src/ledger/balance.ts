/** What a wallet holds, and what our own bodies mean for that. */
import { excessOf, sumOf } from "../core/chain/amounts.js";
import { type Amount, formatOutputRef, type Utxo } from "../core/chain/values.js";
import type { Bodies, Body } from "./body.js";
import { freeCoins } from "./coins.js";
import { type AddressFacts, commitmentsAt, type Spender } from "./commitments.js";

export interface Holdings {
  /** All that the backend lists. */
  readonly held: readonly Amount[];
  /** The coins that a body which is not sent yet, or a later step, has taken. Their change will come back. */
  readonly reserved: readonly Amount[];
  /** What our transactions that are sent, and that the backend does not show yet, take from it and bring to it. */
  readonly outgoing: readonly Amount[];
  readonly incoming: readonly Amount[];
  /** What a new payment could spend now. */
  readonly available: readonly Amount[];
}

const ONLOOKER: Spender = { runId: "", stepIndex: 0, ignoresReservations: false, earlierInputs: new Set() };

export function holdingsAt(facts: AddressFacts, bodies: Bodies, listed: readonly Utxo[]): Holdings {
  const commitments = commitmentsAt(facts, bodies, ONLOOKER);
  const here = (utxos: readonly Utxo[]): Utxo[] => utxos.filter(({ address }) => address === facts.address);
  const sent = [...new Set(facts.bodyHashes)].flatMap((hash) => bodies.get(hash) ?? []).filter(isSent);
  const unshown = unshownAmong(sent, listed, here);
  const coming = new Set(unshown.map(({ hash }) => hash));
  // An output of a transaction that the backend shows, and that it does not list, has been spent since.
  const made = commitments.made.filter(({ utxo }) => coming.has(utxo.txHash));
  const free = freeCoins({ ...commitments, made }, { listed, funding: [], shallow: new Set() });
  const isReserved = (key: string): boolean =>
    !commitments.spent.has(key) && (commitments.taken.has(key) || commitments.earmarked.has(key));
  const flows = unshown.map(({ transaction }) => ({
    from: amountsIn(here(transaction.inputs)),
    to: amountsIn(here(transaction.outputs)),
  }));
  return {
    held: amountsIn(listed),
    reserved: amountsIn(
      [...listed, ...made.map(({ utxo }) => utxo)].filter((utxo) => isReserved(formatOutputRef(utxo))),
    ),
    outgoing: sumOf(flows.flatMap(({ from, to }) => excessOf(from, to))),
    incoming: sumOf(flows.flatMap(({ from, to }) => excessOf(to, from))),
    available: amountsIn(free.map(({ utxo }) => utxo).filter(isPlain)),
  };
}

/** Coin selection leaves an output with a datum or a script alone. */
export function isPlain({ datumHash, inlineDatum, referenceScriptHash }: Utxo): boolean {
  return (datumHash ?? inlineDatum ?? referenceScriptHash) === undefined;
}

function isSent({ standing }: Body): boolean {
  return standing === "submitted" || standing === "inBlock";
}

/**
 * The backend may be ahead of the follower or behind it, so its own listing decides. It has yet to show a body whose
 * input it still lists, and any that builds on such a body.
 */
function unshownAmong(
  sent: readonly Body[],
  listed: readonly Utxo[],
  here: (utxos: readonly Utxo[]) => Utxo[],
): Body[] {
  const listedRefs = new Set(listed.map(formatOutputRef));
  const byHash = new Map(sent.map((body) => [body.hash, body]));
  const verdicts = new Map<Body, boolean>();
  function isUnshown(body: Body | undefined): boolean {
    if (!body) return false;
    if (!verdicts.has(body)) verdicts.set(body, judge(body));
    return verdicts.get(body) === true;
  }
  function judge({ standing, transaction: { inputs, outputs } }: Body): boolean {
    if (outputs.some((output) => listedRefs.has(formatOutputRef(output)))) return false;
    const own = here(inputs);
    if (own.length === 0) return standing === "submitted";
    return own.some((input) => listedRefs.has(formatOutputRef(input)) || isUnshown(byHash.get(input.txHash)));
  }
  return sent.filter(isUnshown);
}

function amountsIn(utxos: readonly Utxo[]): Amount[] {
  return sumOf(utxos.flatMap(({ amounts }) => amounts));
}
