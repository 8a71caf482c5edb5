/** The application. Every call has an id that comes from the business, so after any failure it is simply made again. */
import { errorDetail, parseJson, type Sideflow, stringifyJson } from "@sideflow/sdk";
import type { Payment } from "@sideflow/sdk/v1";

export const TREASURY = "vault://treasury";
export const REFUNDS = "account://refunds";

export interface Debt {
  readonly id: string;
  readonly address: string;
  readonly lovelace: bigint;
}

/** All customers pay to the treasury's address, with their invoice's id as the transaction's message. */
export async function sendInvoice({ books, workflows }: Sideflow, id: string, lovelace: bigint): Promise<void> {
  const { address } = await books.getBalance({ ref: TREASURY });
  await workflows.startWorkflow({
    workflow: { case: "name", value: "invoice" },
    runId: id,
    contextJson: stringifyJson({ address, lovelace, memo: id }),
  });
}

/** Waits until the invoice is paid or overdue, and gives the lovelace that came. */
export async function receivedFor({ runs }: Sideflow, id: string): Promise<bigint> {
  const { run } = await runs.awaitRun({ runId: id });
  if (run?.detail.case !== "workflow") throw new Error(`${id} is no invoice`);
  const { context } = parseJson<{ context: { receivedLovelace: number | bigint } }>(run.detail.value.instanceJson);
  return BigInt(context.receivedLovelace);
}

/**
 * If today's cap has no room, it gives the sidecar's reason. Nothing is stored then, so send the refund again later.
 * A refund that is accepted can still fail, as when another takes the room first. It then needs an operator's attention.
 */
export async function refund({ payments }: Sideflow, debt: Debt): Promise<{ payment?: Payment; overCap?: string }> {
  try {
    return await payments.sendPayment({ fromRef: REFUNDS, item: itemOf(debt) });
  } catch (error) {
    const detail = errorDetail(error);
    if (detail?.code === "WALLET_MAX_PER_DAY") return { overCap: detail.message };
    throw error;
  }
}

/** Seals the list, and asks for its approval in a run with this id. */
export async function submitPayroll(
  { payouts, workflows }: Sideflow,
  runId: string,
  wages: readonly Debt[],
): Promise<{ payoutId: string; digest: string }> {
  const window = { seconds: 12n * 3_600n };
  const payoutId = (await payouts.draftPayout({ key: runId, fromRef: TREASURY, window })).payout?.id ?? "";
  const { problems } = await payouts.addPayoutItems({ payoutId, items: wages.map(itemOf) });
  if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join("\n"));
  const digest = (await payouts.sealPayout({ payoutId, itemCount: wages.length })).payout?.digest ?? "";
  const list = { payoutId, digest };
  await workflows.startWorkflow({
    workflow: { case: "name", value: "payroll" },
    runId,
    contextJson: stringifyJson(list),
  });
  return list;
}

function itemOf({ id, address, lovelace }: Debt): {
  id: string;
  address: string;
  amounts: { unit: string; quantity: bigint }[];
} {
  return { id, address, amounts: [{ unit: "lovelace", quantity: lovelace }] };
}
