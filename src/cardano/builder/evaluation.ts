import type { ExecutionUnits } from "../../core/chain/values.js";
import type { ResolvedUtxo } from "../../core/ports/chain.js";
import { BuildError } from "./build-error.js";
import type { Blueprint } from "./layout.js";
import { distinct } from "./named-inputs.js";
import type { Budgets, Candidate } from "./pricing.js";
import { scriptOn } from "./script-library.js";

/** Two rounds are usual: one to learn the costs, and one to see that they still hold. */
const MAX_ROUNDS = 8;

/**
 * Balances until the scripts' budgets cover the very bytes that will be signed. A script sees the fee and the change,
 * so paying for its run can change what the run costs.
 */
export async function withScriptsPaid(
  blueprint: Blueprint,
  balance: (budgets: Budgets) => Candidate,
): Promise<Candidate> {
  let budgets: Budgets = new Map();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const candidate = balance(budgets);
    const raised = await overruns(blueprint, candidate);
    if (raised.length === 0) return candidate;
    budgets = new Map([...budgets, ...raised]);
  }
  throw new BuildError("scriptFailed", `The scripts' costs were still rising after ${MAX_ROUNDS} evaluations`);
}

/** A larger budget for each script run that needs one. */
async function overruns(blueprint: Blueprint, candidate: Candidate): Promise<[string, ExecutionUnits][]> {
  const { executions } = candidate.witnessing;
  if (executions.length === 0) return [];
  const evaluation = await blueprint.request.ledger.evaluate(candidate.unsignedCbor, utxosOf(blueprint, candidate));
  if (evaluation.kind === "failed") throw new BuildError("scriptFailed", `A script failed: ${evaluation.reason}`);

  const costs = new Map(evaluation.costs.map(({ purpose, index, units }) => [`${purpose} ${index}`, units]));
  return executions.flatMap(({ purpose, index, subject, units }): [string, ExecutionUnits][] => {
    const cost = costs.get(`${purpose} ${index}`);
    if (!cost) throw new BuildError("scriptFailed", `The evaluator gave no cost for ${subject}`);
    if (cost.memory <= units.memory && cost.steps <= units.steps) return [];
    return [[subject, { memory: larger(cost.memory, units.memory), steps: larger(cost.steps, units.steps) }]];
  });
}

function utxosOf({ named, scripts }: Blueprint, { layout }: Candidate): ResolvedUtxo[] {
  const utxos = distinct([...layout.inputs, ...named.references, ...(layout.collateral?.inputs ?? [])]);
  return utxos.map((utxo) => ({ ...utxo, referenceScript: scriptOn(utxo, scripts) }));
}

function larger(left: bigint, right: bigint): bigint {
  return left > right ? left : right;
}
