import { ItemState } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { enumArgument } from "../arguments.js";
import { withSidecar } from "../client.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { printReceipts } from "../payout/receipts.js";

export async function receipts(invocation: Invocation<{ state?: string[] }>, payoutId: string): Promise<ExitStatus> {
  const states = invocation.options.state?.map((written) => enumArgument("--state", written, ItemState));
  await withSidecar(invocation, (sideflow) => printReceipts(sideflow, invocation.output, payoutId, states));
  return EXIT.success;
}
