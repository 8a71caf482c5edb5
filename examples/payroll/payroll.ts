/** The application's side of a payroll: it seals the list, starts the workflow, and previews the list when asked. */
import {
  type Action,
  attach,
  completed,
  type Host,
  type NodeResult,
  type Sideflow,
  stringifyJson,
} from "@sideflow/sdk";

const CHUNK = 1_000;

export interface Wage {
  readonly employeeId: string;
  readonly address: string;
  readonly lovelace: bigint;
}

/** Gives the workflow's run id. Every call is safe to repeat, so submitting a month twice pays it once. */
export async function submitPayroll(
  { payouts, workflows }: Sideflow,
  month: string,
  wages: readonly Wage[],
): Promise<string> {
  const runId = `payroll-${month}`;
  const payoutId = (await payouts.draftPayout({ key: runId, fromRef: "account://treasury" })).payout?.id ?? "";
  for (let from = 0; from < wages.length; from += CHUNK) {
    const items = wages.slice(from, from + CHUNK).map(({ employeeId, address, lovelace }) => ({
      id: employeeId,
      address,
      amounts: [{ unit: "lovelace", quantity: lovelace }],
    }));
    const { problems } = await payouts.addPayoutItems({ payoutId, items });
    if (problems.length > 0)
      throw new Error(problems.map(({ index, message }) => `${items[index]?.id}: ${message}`).join("\n"));
  }
  await payouts.sealPayout({ payoutId, itemCount: wages.length });
  await workflows.startWorkflow({
    workflow: { case: "name", value: "payroll" },
    runId,
    contextJson: stringifyJson({ payoutId }),
  });
  return runId;
}

export function attachPreviewer(sideflow: Sideflow): Host {
  async function preview({ inputs }: Action<{ payoutId: string }>): Promise<NodeResult<object>> {
    const { digest, itemCount, totals, feeLovelace, shortfall } = await sideflow.payouts.previewPayout(inputs);
    const amounts = totals.map(({ unit, quantity }) => `${quantity} ${unit}`).join(" and ");
    const summary = `${amounts} to ${itemCount} people, for ${feeLovelace} lovelace in fees`;
    return completed({ digest, summary, affordable: shortfall.length === 0 });
  }
  return attach(sideflow, { name: "payroll", executors: { "preview-payout": preview } });
}
