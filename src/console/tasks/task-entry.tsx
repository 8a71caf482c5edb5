import type { VNode } from "preact";
import type { Task } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { abridged } from "../data/format.js";
import { withPlainAmounts } from "../data/readable.js";
import { Time } from "../parts/text.js";
import { tallyOf, totalOf } from "./stakes.js";

export const titleOf = ({ info }: Task): string =>
  withPlainAmounts(info?.title || info?.nodeName || info?.nodeId || "");

export function TaskEntry({ task, href, isOpen }: { task: Task; href: string; isOpen?: boolean }): VNode {
  const { workflow, runId, openedAt, dueAt, approvals, claimedBy } = task;
  return (
    <a class="entry" href={href} aria-current={isOpen}>
      <strong class="clamped">{titleOf(task)}</strong>
      <span class="clamped">{totalOf(task)}</span>
      <small>
        {workflow} · {abridged(runId)} · {dueAt && "due "}
        <Time at={dueAt ?? openedAt} /> {approvals && `· ${tallyOf(approvals)} `}
        {claimedBy && `· claimed by ${claimedBy}`}
      </small>
    </a>
  );
}
