import type { VNode } from "preact";
import { type ClosedTask, type TaskAnswer, TaskOutcome } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { withPlainAmounts } from "../data/readable.js";
import { Time } from "../parts/text.js";
import { Values } from "./values.js";

const UNANSWERED: Partial<Record<TaskOutcome, string>> = {
  [TaskOutcome.TIMED_OUT]: "This task timed out.",
  [TaskOutcome.FAILED]: "This task closed because it, or its run, failed.",
  [TaskOutcome.STOPPED]: "This task closed because its run was cancelled, or went on without it.",
};

interface Props {
  readonly task: ClosedTask;
  /** Whether it has an answer that was sent from this page. */
  readonly isOwn: boolean;
  /** Whether one was sent from here at all. */
  readonly isLate: boolean;
}

/** How a task closed, and who answered it. */
export function Ending({ task, isOwn, isLate }: Props): VNode {
  const { title, outcome, closedAt, outputJson, answers } = task;
  const last = answers.at(-1);
  const how = UNANSWERED[outcome] ?? (last ? `This task was answered by ${nameOf(last)}.` : "This task was answered.");
  const isPlain = outcome === TaskOutcome.ANSWERED && (isOwn || !isLate);
  return (
    <>
      <h2>{withPlainAmounts(title)}</h2>
      <p class="meta">
        Closed <Time at={closedAt} isExact />
      </p>
      <p class={`notice ${isPlain ? "busy" : "warning"}`}>
        {isOwn && "Your answer was recorded. "}
        {!isOwn && isLate && "Your answer came too late, and does not count. "}
        {!(isOwn && isPlain) && how}
      </p>
      <Values json={outputJson} />
      {answers.length > 0 && (
        <ul class="people">
          {answers.map((answer) => (
            <li key={`${nameOf(answer)} ${answer.approved}`}>
              <strong>{nameOf(answer)}</strong>{" "}
              {answer.approved === undefined ? "answered" : answer.approved ? "approved" : "declined"}{" "}
              <Time at={answer.time} />
              {answer.reason && <small class="line prose">{answer.reason}</small>}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** Anybody can type any name, so the token's is given too. */
function nameOf({ actor, tokenName }: TaskAnswer): string {
  if (actor && tokenName && actor !== tokenName) return `${actor} (token ${tokenName})`;
  return actor || tokenName || "a caller who gave no name";
}
