// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are TxFlow expressions

import { MODES, MONITORING_HORIZONS, ROLLBACK_ACTIONS } from "../../src/txflow/document/flow.js";
import type { Cast } from "../casts.js";
import { type Account, PAYERS, SUPPLIER, TREASURY } from "../chain/ledger.js";
import { VAULT } from "../chain/vault.js";
import type { Random } from "../world/random.js";

export interface GeneratedFlow {
  readonly name: string;
  readonly document: string;
  /** Whether it has the sensitive parameter `memo`, besides `amount`. */
  readonly hasMemo: boolean;
}

const MEMO = { type: "metadata", metadata: '{"674": {"msg": ["${{ inputs.memo }}"]}}' };

/** One to three steps, each of which pays `amount` in its first output. */
export function generateFlow(random: Random, name: string, settlementDepth: number, cast: Cast): GeneratedFlow {
  const { isRough, isMultisig = false } = cast;
  const hasMemo = random.chance(0.3);
  const parameters = {
    amount: { type: "integer", required: true },
    memo: hasMemo ? { type: "string", required: true, sensitive: true } : undefined,
  };
  const execution = isRough ? eagerSettings(random) : settings(random, settlementDepth);
  const spec = {
    parameters,
    execution,
    steps: steps(random, random.pick(isRough ? [1, 2, 2, 3] : [1, 1, 1, 1, 2, 2, 3]), hasMemo, isMultisig),
  };
  const flow = { api_version: "txflow.cardano-client.dev/v1", kind: "TxFlow", metadata: { name }, spec };
  return { name, hasMemo, document: JSON.stringify(flow) };
}

function settings(random: Random, settlementDepth: number): object {
  const common = {
    mode: random.pick(MODES),
    retry: random.maybe(0.6, { max_attempts: random.between(2, 3), initial_delay: "500ms" }),
    validity: { window: `${random.pick([6, 10, 15, 25])}s` },
  };
  if (random.chance(0.1)) return common;
  const confirmation = {
    min_confirmations: random.pick([0, 1, settlementDepth, settlementDepth]),
    check_interval: `${random.between(2, 3)}s`,
    timeout: `${random.pick([8, 20, 60])}s`,
  };
  const rollback = {
    action: random.pick([...ROLLBACK_ACTIONS, "RECONCILE_AND_REBUILD"]),
    monitoring_horizon: random.pick(MONITORING_HORIZONS),
    max_recovery_cycles: random.between(1, 3),
    reinclusion_window: `${random.between(4, 15)}s`,
    minimum_consistent_absence_observations: random.between(1, 2),
  };
  return { ...common, confirmation, rollback };
}

/**
 * It builds again at the first excuse. A short window lets an attempt expire among the faults, and a long one shows
 * whether a loss is noticed before the expiry.
 */
function eagerSettings(random: Random): object {
  return {
    mode: random.pick(MODES),
    retry: { max_attempts: 3, initial_delay: random.pick(["500ms", "2s"]) },
    validity: { window: `${random.pick([5, 8, 70, 70])}s` },
    confirmation: {
      min_confirmations: random.between(0, 2),
      check_interval: "2s",
      timeout: `${random.pick([8, 60])}s`,
    },
    rollback: {
      action: "RECONCILE_AND_REBUILD",
      monitoring_horizon: random.pick(MONITORING_HORIZONS),
      max_recovery_cycles: 3,
      reinclusion_window: "4s",
      minimum_consistent_absence_observations: 1,
    },
  };
}

/** A step stands alone, is funded by the change of the one before, or spends the output that that one paid it. */
function steps(random: Random, count: number, hasMemo: boolean, isMultisig: boolean): object[] {
  const generated: object[] = [];
  let heir: Account | undefined;
  for (let index = 0; index < count; index++) {
    const payer = heir ?? (isMultisig ? VAULT : random.pick([TREASURY, ...PAYERS]));
    const previous = `step-${index - 1}`;
    const inputs = heir && [{ type: "collect_from", refs: [{ flow_output: { step: previous, output: "pot" } }] }];
    const fundingFrom = index > 0 && !heir ? random.maybe(0.6, [previous]) : undefined;
    heir = index < count - 1 ? random.maybe(0.4, random.pick(PAYERS)) : undefined;
    const amounts = [{ unit: "lovelace", quantity: "${{ inputs.amount }}" }];
    const payment = { type: "payment", address: (heir ?? SUPPLIER).address, amounts };
    generated.push({
      id: `step-${index}`,
      funding_from: fundingFrom,
      outputs: heir && { pot: { select: { output_index: 0 }, expect: "exactly_one" } },
      transaction: {
        tx: { from_ref: payer.ref, inputs, intents: hasMemo ? [payment, MEMO] : [payment] },
        context: { signers: [{ ref: payer.ref, scope: "payment" }] },
      },
    });
  }
  return generated;
}
