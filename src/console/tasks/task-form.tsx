import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ResultStatus } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { CompletionOutcome, type Task, WorkflowService } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { ActorInput, useActor } from "../actions/actor.js";
import { api, failureOf } from "../data/api.js";
import { withPlainAmounts } from "../data/readable.js";
import { runHref } from "../data/route.js";
import { useSubmission } from "../data/submission.js";
import { Alert } from "../parts/layout.js";
import { Time } from "../parts/text.js";
import { useDenial } from "../session.js";
import { answerJson } from "./answer.js";
import { OutputInput } from "./output-input.js";
import { Approvals, Payment } from "./stakes.js";
import { titleOf } from "./task-entry.js";
import { Values } from "./values.js";

/** What is known of an answer that was sent. */
export interface Delivery {
  readonly actor: string;
  readonly fate: "unknown" | "recorded" | "late";
}

interface Props {
  readonly task: Task;
  /** Why the sidecar would take no answer from this token, if it would not. */
  readonly refusal: string;
  onClaimed(): void;
  /** It is given nothing if the answer was refused. */
  onDelivery(delivery?: Delivery): void;
}

export function TaskForm({ task, refusal, onClaimed, onDelivery }: Props): VNode {
  const { runId, visitId, claimedBy, dueAt, info } = task;
  const { nodeId = "", outputs = [], body, description, inputsJson = "" } = info ?? {};
  const [actor, setActor] = useActor();
  const [reason, setReason] = useState("");
  const answering = useSubmission();
  const claiming = useSubmission();
  const denial = useDenial(WorkflowService.method.completeNode) ?? (refusal && `${refusal}.`);
  const visit = { runId, nodeId, visitId, actor };

  function answer(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const outputJson = answerJson(outputs, (index) => String(typed.get(`output-${index}`) ?? ""));
    void answering.submit(async (requestId) => {
      const result = { status: ResultStatus.COMPLETED, outputJson };
      onDelivery({ actor, fate: "unknown" });
      const { outcome } = await api.workflows.completeNode({ ...visit, result, reason, requestId }).catch((error) => {
        if (failureOf(error).code) onDelivery(undefined);
        throw error;
      });
      onDelivery({ actor, fate: outcome === CompletionOutcome.APPLIED ? "recorded" : "late" });
    });
  }

  /** The second click of a double click would undo the first. */
  function toggleClaim({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    void claiming.submit(async (requestId) => {
      if (claimedBy) await api.workflows.releaseTask({ ...visit, requestId, force: claimedBy !== actor });
      else await api.workflows.claimTask({ ...visit, requestId });
      onClaimed();
    });
  }

  const failure = answering.failure ?? claiming.failure;
  return (
    <form class="card task" aria-label="Task" onSubmit={answer}>
      <h2>{titleOf(task)}</h2>
      <p class="meta">
        {task.workflow} · <a href={runHref(runId)}>{runId}</a> · opened <Time at={task.openedAt} />
      </p>
      {dueAt && (
        <p>
          <strong>
            Times out <Time at={dueAt} />
          </strong>
          , at <Time at={dueAt} isExact />
        </p>
      )}
      {claimedBy && <p class={`notice ${claimedBy === actor ? "busy" : "warning"}`}>Claimed by {claimedBy}</p>}
      {body && <p class="prose">{withPlainAmounts(body)}</p>}
      {description && description !== body && <p class="prose meta">{withPlainAmounts(description)}</p>}
      <Values json={inputsJson} />
      <Payment task={task} />
      {task.approvals && <Approvals approvals={task.approvals} />}
      {denial ? (
        <p class="notice quiet">You cannot answer this task. {denial}</p>
      ) : (
        <div class="answer">
          {outputs.map((field, index) => (
            <OutputInput key={field.name} field={field} name={`output-${index}`} />
          ))}
          <div class="pair">
            <label class="field">
              <span>
                Note for the run's log <small>optional</small>
              </span>
              <input
                autocomplete="off"
                value={reason}
                onInput={({ currentTarget }) => setReason(currentTarget.value)}
              />
            </label>
            <ActorInput actor={actor} onInput={setActor} />
          </div>
          {failure && <Alert failure={failure}>{!failure.code && "Sending it again cannot count twice."}</Alert>}
          <div class="buttons">
            <button type="submit" class="primary" aria-disabled={answering.isBusy}>
              Send answer
            </button>
            <button type="button" disabled={actor.trim() === ""} onClick={toggleClaim}>
              {claimedBy ? (claimedBy === actor ? "Release" : "Release their claim") : "Claim"}
            </button>
          </div>
        </div>
      )}
    </form>
  );
}
