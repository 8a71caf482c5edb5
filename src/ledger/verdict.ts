/**
 * Answers "may this body be stored?". The commit that stores it checks again whatever another run could change
 * meanwhile: that the hash is nobody else's, that the inputs are not reserved, and that the step has no new attempt.
 */
import { type Address, formatOutputRef, type Hex, type OutputRef } from "../core/chain/values.js";
import { type Bodies, type Body, isLive, type Transaction } from "./body.js";
import type { Commitments } from "./commitments.js";
import { excludesAll } from "./exclusion.js";

export interface Candidate {
  readonly transaction: Transaction & { readonly referenceInputs: readonly OutputRef[] };
  /** The live attempts of its step. */
  readonly earlier: readonly Body[];
  /** The run that has a body with this hash, unless that body is an attempt of this very step. */
  readonly twinRunId?: string;
  /** For the address of each input. */
  readonly commitments: ReadonlyMap<Address, Commitments>;
  /** The transactions that are known, apart from `commitments`, to have spent any of its inputs. */
  readonly spenders: ReadonlyMap<string, Hex>;
}

export type Verdict =
  | { readonly kind: "store"; readonly parents: readonly Hex[] }
  /** Two steps with one body would both report one payment. */
  | { readonly kind: "twin"; readonly runId: string }
  | { readonly kind: "waitForCoins"; readonly address: Address }
  /** It could land beside an earlier attempt. A block may settle that one, or free a coin that would exclude it. */
  | { readonly kind: "waitForBlock" }
  | { readonly kind: "refused"; readonly message: string };

export function verdictOn(
  bodies: Bodies,
  { transaction, earlier, twinRunId, commitments, spenders }: Candidate,
): Verdict {
  if (twinRunId !== undefined) return { kind: "twin", runId: twinRunId };
  for (const input of transaction.inputs) {
    const key = formatOutputRef(input);
    const here = commitments.get(input.address);
    if (here?.taken.has(key)) return { kind: "waitForCoins", address: input.address };
    const spender = here?.spent.get(key) ?? spenders.get(key);
    if (spender && !earlier.some(({ hash }) => hash === spender))
      return { kind: "refused", message: `Output ${key} is already spent, by transaction ${spender}` };
  }
  const parents = hashesUsedBy(transaction).filter((hash) => {
    const body = bodies.get(hash);
    return body !== undefined && isLive(body);
  });
  return excludesAll(bodies, earlier, transaction, parents) ? { kind: "store", parents } : { kind: "waitForBlock" };
}

/** The transactions whose outputs it spends or reads. */
export function hashesUsedBy({ inputs, referenceInputs, collateral }: Candidate["transaction"]): Hex[] {
  return [...new Set([...inputs, ...referenceInputs, ...collateral].map(({ txHash }) => txHash))];
}
