/** Submits one month's wages, shows what is to be approved, and stays until the workflow ends. Usage: node main.js [ADDRESS] */
import { connect } from "@sideflow/sdk";
import { attachPreviewer, submitPayroll } from "./payroll.js";

const WAGES = [
  {
    employeeId: "ada",
    address:
      "addr_test1qpgmkdtmp6006p3m0er40ejgr6a3kkqy8jn8ljrm8rgckaa7v4zm5swe0d8wsp0nlgv8neg3encsdjfnm7yyt7nutwestm9dd5",
    lovelace: 2_500_000_000n,
  },
  {
    employeeId: "bob",
    address:
      "addr_test1qzsayxu6tucufmp7kzrwh6zj2hfekykvumtuhxuyzqpmd7k6ksuk4ak7qpngjkhw30f0k6y54wgryk0wfvqu22jmt8mq8m7ae0",
    lovelace: 1_800_000_000n,
  },
];

const sideflow = connect(process.argv[2]);
const host = attachPreviewer(sideflow);
const runId = await submitPayroll(sideflow, "june", WAGES);
// The task opens once the list is previewed. A payroll that was answered earlier, or is too dear, has none.
for await (const _ of sideflow.events.streamRunEvents({ runId })) {
  const [task] = (await sideflow.workflows.listTasks({ runId })).tasks;
  if (!task) continue;
  console.log(task.info?.body);
  console.log(`To approve it: npx sideflow complete ${runId} approve --output '{"approved": true}' --actor NAME`);
  console.log(`It needs ${task.approvals?.missing} more people to do so.`);
  break;
}
const { run } = await sideflow.runs.awaitRun({ runId });
const payoutId = run?.detail.case === "workflow" && JSON.parse(run.detail.value.instanceJson).context.payoutId;
const { payout } = await sideflow.payouts.getPayout({ payoutId });
console.log(
  `Paid ${payout?.counts?.paid} of ${payout?.itemCount}. For the receipts: npx sideflow receipts ${payoutId}`,
);
await host.close();
sideflow.close();
