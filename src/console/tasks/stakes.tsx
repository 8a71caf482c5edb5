/** What a task would pay, and who has approved it so far. */
import type { VNode } from "preact";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import type { Task, TaskApprovals } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { amountText, count } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Facts, Id } from "../parts/text.js";

export const tallyOf = ({ given, required }: TaskApprovals): string =>
  `${given.length} of ${count(required, "approval")}`;

export function Tally({ approvals }: { approvals: TaskApprovals }): VNode {
  const { given, missing, from, startedBy } = approvals;
  return (
    <p class="notice busy">
      {tallyOf(approvals)}
      {given.length > 0 && `, by ${given.map(({ name }) => name).join(", ")}`}. It needs {missing} more
      {from.length > 0 && ` from ${from.join(", ")}`}, and one No declines it.
      {startedBy.length > 0 && ` Whoever started the run (${startedBy.join(", ")}) cannot approve it.`}
    </p>
  );
}

export function Payment({ shows }: Pick<Task, "shows">): VNode | null {
  if (shows.case === undefined) return null;
  if (shows.value.problem) return <p class="notice warning">This cannot be approved. {shows.value.problem}.</p>;
  const amounts = shows.case === "payment" ? shows.value.amounts : shows.value.totals;
  const common = [
    ["Pays", amounts.map(amountText).join(", ")],
    ["From", shows.value.fromRef],
  ] as const;
  if (shows.case === "payment") return <Facts of={[...common, ["To", <Id>{shows.value.address}</Id>]]} />;
  const { payoutId, itemCount, digest, state } = shows.value;
  const list = <a href={runHref(payoutId)}>{count(itemCount, "item")}</a>;
  return (
    <>
      {state !== RunState.WAITING && <p class="notice warning">This payout has been executed already.</p>}
      <Facts of={[...common, ["To", list], ["Digest", <Id>{digest}</Id>]]} />
    </>
  );
}
