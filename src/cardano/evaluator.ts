/** Chooses who prices a transaction's scripts: Scalus here, or the backend when the chain is newer than Scalus. */
import type { ExecutionUnits, Hex, ProtocolParameters } from "../core/chain/values.js";
import {
  ChainError,
  type Evaluation,
  type RedeemerCost,
  type ResolvedUtxo,
  unlessUnanswered,
} from "../core/ports/chain.js";
import { fieldsOf, fromHex, membersOf } from "./raw-cbor.js";
import { redeemersIn } from "./redeemers.js";
import { evaluateScripts, SCALUS_PROTOCOL_VERSION, type SlotTiming } from "./scalus.js";

/**
 * Added to the costs that Scalus gives for a newer chain. It reads that chain's cost models, but not its changes to the
 * formulas: protocol 11 charges more for some divisions, for example.
 */
const MARGIN_PERCENT = 20n;

export interface Evaluators {
  readonly parameters: ProtocolParameters;
  /** Absent if the backend's slot times do not fit its tip. */
  readonly timing?: SlotTiming;
  /** Gives whatever costs the backend's own evaluator finds, which may be none. May throw `ChainError`. */
  askBackend(): Promise<readonly RedeemerCost[]>;
}

/**
 * Scalus comes first where it knows the chain's rules, because it needs no request and never trails the chain.
 * A backend's failure is never final: it may only mean that an input is in no block yet, and Scalus gives better reasons.
 */
export async function priceScripts(
  txCbor: Hex,
  utxos: readonly ResolvedUtxo[],
  { parameters, timing, askBackend }: Evaluators,
): Promise<Evaluation> {
  const { protocolVersion = Number.POSITIVE_INFINITY, costModels, maxTxExecutionUnits } = parameters;
  if (timing && protocolVersion <= SCALUS_PROTOCOL_VERSION) return evaluateScripts(txCbor, utxos, timing, costModels);
  const costs = (await unlessUnanswered(askBackend())) ?? [];
  if (pricesEveryRedeemer(costs, txCbor)) return { kind: "evaluated", costs };
  if (!timing) {
    const cause = "the backend's slot times do not agree with its latest block, and it gave no costs of its own";
    throw new ChainError("network", `Plutus scripts cannot be priced: ${cause}`);
  }
  const local = evaluateScripts(txCbor, utxos, timing, costModels);
  if (local.kind === "evaluated") return { kind: "evaluated", costs: withMargin(local.costs, maxTxExecutionUnits) };
  const caveat = `evaluated by the rules of protocol ${SCALUS_PROTOCOL_VERSION}, as the backend gave no costs`;
  return { kind: "failed", reason: `${local.reason} (${caveat})` };
}

function pricesEveryRedeemer(costs: readonly RedeemerCost[], txCbor: Hex): boolean {
  const witnesses = fieldsOf(membersOf(fromHex(txCbor))[1] as Uint8Array);
  return redeemersIn(witnesses).every((redeemer) =>
    costs.some(
      ({ purpose, index, units }) => purpose === redeemer.purpose && index === redeemer.index && units.steps > 0n,
    ),
  );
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
