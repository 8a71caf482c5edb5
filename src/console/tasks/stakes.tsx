/** What a task would pay, and who has approved it so far. */
import type { VNode } from "preact";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import {
  type ShownPayout,
  type Task,
  type TaskApprovals,
  WorkflowService,
} from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { api } from "../data/api.js";
import { ada, amountText, count, digits } from "../data/format.js";
import { useLive } from "../data/live.js";
import { runHref } from "../data/route.js";
import { Loaded } from "../parts/layout.js";
import { Facts, Id, Time } from "../parts/text.js";
import { useMay } from "../session.js";

const SHOWN_RECIPIENTS = 5;

export const tallyOf = ({ given, required }: TaskApprovals): string =>
  `${given.length} of ${count(required, "approval")}`;

/** Empty if the task shows no figures. */
export function totalOf({ shows }: Task): string {
  const amounts = shows.case === "payment" ? shows.value.amounts : (shows.value?.totals ?? []);
  return amounts.map(amountText).join(", ");
}

export function Approvals({ approvals }: { approvals: TaskApprovals }): VNode {
  const { given, missing, from, startedBy } = approvals;
  return (
    <section aria-label="Approvals">
      <h3>{tallyOf(approvals)}</h3>
      <ul class="people">
        {given.map(({ name, time }) => (
          <li key={name}>
            <strong>{name}</strong> approved <Time at={time} />
          </li>
        ))}
      </ul>
      <p class="meta">
        It needs {missing} more{from.length > 0 && ` from ${from.join(", ")}`}, and one No declines it.
        {startedBy.length > 0 && ` Whoever started the run (${startedBy.join(", ")}) cannot approve it.`}
      </p>
    </section>
  );
}

export function Payment({ task }: { task: Task }): VNode | null {
  const { shows } = task;
  const mayPreview = useMay(WorkflowService.method.previewTask);
  if (shows.case === undefined) return null;
  if (shows.value.problem) return <p class="notice warning">This cannot be approved. {shows.value.problem}.</p>;
  const isExecuted = shows.case === "payout" && shows.value.state !== RunState.WAITING;
  return (
    <section class="stakes" aria-label="What is paid">
      {isExecuted && <p class="notice warning">This payout has been executed already.</p>}
      <div>
        <small class="line">Total to pay, as the sidecar works it out</small>
        <strong class="figure">{totalOf(task)}</strong>
      </div>
      <Facts
        of={[
          ["Fee", !isExecuted && (mayPreview ? <Fee task={task} /> : "It is worked out for approvers only")],
          ["From", <Id key="from">{shows.value.fromRef}</Id>],
          ["To", shows.case === "payment" ? <Id>{shows.value.address}</Id> : <Recipients {...shows.value} />],
          ["Digest", shows.case === "payout" && <Id>{shows.value.digest}</Id>],
        ]}
      />
    </section>
  );
}

/** Working it out builds every transaction, so it is done once. */
function Fee({ task: { runId, visitId, shows } }: { task: Task }): VNode {
  const { value, failure } = useLive(
    "fee",
    (signal) => api.workflows.previewTask({ runId, visitId }, { signal }),
    null,
  );
  if (!value?.preview) return <span class="meta">{failure ? `Not known. ${failure.message}` : "Working it out…"}</span>;
  const { feeLovelace, transactionCount, shortfall } = value.preview;
  const basis = shows.case === "payout" ? `for ${count(transactionCount, "transaction")}` : "if it is sent by itself";
  return (
    <>
      About {ada(feeLovelace)} on top, {basis}
      {shortfall.length > 0 && (
        <strong class="line toned danger">The wallet is short of {shortfall.map(amountText).join(", ")}.</strong>
      )}
    </>
  );
}

function Recipients({ payoutId, itemCount }: ShownPayout): VNode {
  const request = { payoutId, pageSize: SHOWN_RECIPIENTS };
  const live = useLive(payoutId, (signal) => api.payouts.listReceipts(request, { signal }), null);
  return (
    <div class="recipients">
      <Loaded live={live}>
        {({ receipts }) =>
          receipts.map(({ item, topUpLovelace }) => (
            <div key={item?.id}>
              <bdi>{item?.id}</bdi>
              <Id>{item?.address}</Id>
              <span>
                {item?.amounts.map(amountText).join(", ")}
                {topUpLovelace > 0n && ` + ${ada(topUpLovelace)} top-up`}
              </span>
            </div>
          ))
        }
      </Loaded>
      <a href={runHref(payoutId)}>
        {itemCount > SHOWN_RECIPIENTS && `And ${digits(itemCount - SHOWN_RECIPIENTS)} more. `}See the list of{" "}
        {count(itemCount, "item")}
      </a>
    </div>
  );
}
