/** Chooses who prices a transaction's scripts: Scalus here, or the backend when the chain is newer than Scalus. */
import type { ExecutionUnits, Hex, ProtocolParameters } from "../core/chain/values.js";
import {
  ChainError,
  type Evaluation,
  type RedeemerCost,
  type ResolvedUtxo,
  unlessUnanswered,
} from "../core/ports/chain.js";
import { evaluateScripts, SCALUS_PROTOCOL_VERSION, type SlotTiming } from "./scalus.js";

/**
 * Added to the costs that Scalus gives for a newer chain. It reads that chain's cost models, but not its changes to the
 * formulas: protocol 11 charges more for some divisions, for example.
 */
export const MARGIN_PERCENT = 20n;

export interface Evaluators {
  readonly parameters: ProtocolParameters;
  /** Absent if the backend's slot times do not fit its tip. */
  readonly timing?: SlotTiming;
  /**
   * The backend's own evaluator. It answers `failed` only if a script has run and failed. It gives nothing if it cannot
   * tell, as when the server has no such route or does not know an input yet.
   */
  askBackend?(): Promise<Evaluation | undefined>;
}

/** Scalus comes first where it knows the chain's rules, because it needs no request and never trails the chain. */
export async function priceScripts(
  txCbor: Hex,
  utxos: readonly ResolvedUtxo[],
  { parameters, timing, askBackend }: Evaluators,
): Promise<Evaluation> {
  const { protocolVersion = Number.POSITIVE_INFINITY, costModels, maxTxExecutionUnits } = parameters;
  if (timing && protocolVersion <= SCALUS_PROTOCOL_VERSION) return evaluateScripts(txCbor, utxos, timing, costModels);
  const answer = askBackend && (await unlessUnanswered(askBackend()));
  if (answer) return answer;
  if (!timing) {
    const cause = "the backend's slot times do not agree with its latest block, and it did not evaluate them itself";
    throw new ChainError("network", `Plutus scripts cannot be priced: ${cause}`);
  }
  const local = evaluateScripts(txCbor, utxos, timing, costModels);
  if (local.kind === "evaluated") return { kind: "evaluated", costs: withMargin(local.costs, maxTxExecutionUnits) };
  const caveat = `evaluated by the rules of protocol ${SCALUS_PROTOCOL_VERSION}, as the backend did not evaluate it`;
  return { kind: "failed", reason: `${local.reason} (${caveat})` };
}

/** The margin shrinks where it would take a transaction that fits over the limit. */
function withMargin(costs: readonly RedeemerCost[], limit: ExecutionUnits): RedeemerCost[] {
  const raise = (units: ExecutionUnits, resource: keyof ExecutionUnits): bigint => {
    const total = costs.reduce((sum, cost) => sum + cost.units[resource], 0n);
    const isTight = total * (100n + MARGIN_PERCENT) > limit[resource] * 100n;
    if (!isTight) return (units[resource] * (100n + MARGIN_PERCENT)) / 100n;
    return total < limit[resource] ? (units[resource] * limit[resource]) / total : units[resource];
  };
  return costs.map((cost) => ({
    ...cost,
    units: { memory: raise(cost.units, "memory"), steps: raise(cost.units, "steps") },
  }));
}
