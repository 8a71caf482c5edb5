import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ResultStatus } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { CompletionOutcome, type Task, WorkflowService } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { ActorInput, useActor } from "../actions/actor.js";
import { api } from "../data/api.js";
import { membersOf, plainText } from "../data/json-text.js";
import { runHref } from "../data/route.js";
import { useSubmission } from "../data/submission.js";
import { Alert } from "../parts/layout.js";
import { Facts, Json, Time } from "../parts/text.js";
import { useDenial } from "../session.js";
import { answerJson } from "./answer.js";
import { OutputInput } from "./output-input.js";
import { Payment, Tally } from "./stakes.js";

export const titleOf = ({ info }: Task): string => info?.title || info?.nodeName || info?.nodeId || "";

interface Props {
  readonly task: Task;
  onChanged(): void;
  /** `isApplied` is false if the task had closed by the time the answer came. */
  onAnswered(isApplied: boolean): void;
}

export function TaskForm({ task, onChanged, onAnswered }: Props): VNode {
  const { runId, visitId, claimedBy, info } = task;
  const { nodeId = "", outputs = [], body, inputsJson } = info ?? {};
  const [actor, setActor] = useActor();
  const [reason, setReason] = useState("");
  const answering = useSubmission();
  const claiming = useSubmission();
  const denial = useDenial(WorkflowService.method.completeNode);
  const visit = { runId, nodeId, visitId, actor };

  function answer(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const outputJson = answerJson(outputs, (index) => String(typed.get(`output-${index}`) ?? ""));
    void answering.submit(async (requestId) => {
      const result = { status: ResultStatus.COMPLETED, outputJson };
      const { outcome } = await api.workflows.completeNode({ ...visit, result, reason, requestId });
      onAnswered(outcome === CompletionOutcome.APPLIED);
    });
  }

  /** The second click of a double click would undo the first. */
  function toggleClaim({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    void claiming.submit(async (requestId) => {
      if (claimedBy) await api.workflows.releaseTask({ ...visit, requestId, force: claimedBy !== actor });
      else await api.workflows.claimTask({ ...visit, requestId });
      onChanged();
    });
  }

  const failure = answering.failure ?? claiming.failure;
  const inputs = [...membersOf(inputsJson || "{}")];
  return (
    <form class="card task" aria-label="Task" onSubmit={answer}>
      <h2>{titleOf(task)}</h2>
      <p class="meta">
        {task.workflow} · <a href={runHref(runId)}>{runId}</a> · opened <Time at={task.openedAt} />
      </p>
      {claimedBy && <p class={`notice ${claimedBy === actor ? "busy" : "warning"}`}>Claimed by {claimedBy}</p>}
      {body && <p class="prose">{body}</p>}
      {info?.description !== body && <p class="prose meta">{info?.description}</p>}
      <Facts
        of={inputs.map(([name, json]) => [name, /^[[{]/.test(json) ? <Json text={json} /> : plainText(json) || json])}
      />
      <Payment shows={task.shows} />
      {task.approvals && <Tally approvals={task.approvals} />}
      <fieldset class="answer" disabled={denial !== undefined}>
        {outputs.map((field, index) => (
          <OutputInput key={field.name} field={field} name={`output-${index}`} />
        ))}
        <label class="field">
          <span>
            Note for the run's log <small>optional</small>
          </span>
          <input value={reason} onInput={({ currentTarget }) => setReason(currentTarget.value)} />
        </label>
        <ActorInput actor={actor} onInput={setActor} />
        {failure && <Alert failure={failure} />}
        <div class="buttons">
          <button type="submit" class="primary" aria-disabled={answering.isBusy}>
            Send answer
          </button>
          <button type="button" disabled={actor.trim() === ""} onClick={toggleClaim}>
            {claimedBy ? (claimedBy === actor ? "Release" : "Release their claim") : "Claim"}
          </button>
        </div>
      </fieldset>
      {denial && <p class="meta">{denial}</p>}
    </form>
  );
}
