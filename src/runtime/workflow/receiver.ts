import { SMALL_BYTES } from "../../core/isolation.js";
import type { Pausable } from "../../core/pausable.js";
import { DUE_NOW, type Message, type Positioned } from "../../core/ports/store.js";
import type { MessageEffect } from "../../workflow/durable/contract.js";
import { receiverKey } from "../../workflow/durable/message-keys.js";
import { matches } from "../../workflow/durable/messages.js";
import type { Rest } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { decideOn, type WorkflowJob, type WorkflowPerformer, type WorkflowRun } from "./run.js";

/** Messages tried in one job. A longer backlog takes several, so that it does not hold up other work. */
const PAGE = 64;
/** A page ends once it has this much, though it always has one message. */
const PAGE_BYTES = 256 * 1024;

/**
 * A parked receiver looks at the stored messages when it parks, when one is published and at its deadline. One job
 * decides between message and timeout, so a message that was stored in time wins however late the sidecar looks.
 */
export function receiverPerformer(runtime: Runtime): WorkflowPerformer<MessageEffect> {
  return {
    place: (effect) => ({ wakeKey: receiverKey(effect) }),
    perform: (job) => receive(runtime, job),
  };
}

/** A job that finds large messages waits for room outside the run's turn, and then looks again. */
async function receive(runtime: Runtime, job: WorkflowJob<MessageEffect>, hasRoom = false): Promise<Rest> {
  const { store } = runtime.ports;
  const { effect } = job;
  const { id: effectId, notBeforeMs = -Infinity, deadlineMs = Infinity } = effect;
  const key = receiverKey(effect);
  let rest: Rest = {};
  let neededBytes = 0;
  // Reading inside `apply` keeps a sibling receiver from taking the same message.
  await job.apply(async (run, turn) => {
    // One that is here before the deadline is in time, even if the clock has been set back since it came.
    const isInTime = ({ receivedMs }: Message): boolean =>
      notBeforeMs <= receivedMs && Math.min(receivedMs, turn.nowMs) <= deadlineMs;
    const isOnOffer = (message: Positioned<Message>): boolean =>
      isInTime(message) && !run.state.consumedBeforeImport?.includes(message.position);
    const after = Math.max(job.cursor, effect.afterPosition);
    const sizes = key === undefined ? [] : await store.messageSizes(key, run.record.id, after, PAGE);
    let count = 0;
    for (neededBytes = 0; count < sizes.length && neededBytes < PAGE_BYTES; count++) neededBytes += sizes[count] ?? 0;
    if (neededBytes > SMALL_BYTES && !hasRoom) return {};
    const page = key === undefined || count === 0 ? [] : await store.messages(key, run.record.id, after, count);
    const { match, fault } = await runtime.shelves.withContext(run.state, (state) =>
      runtime.pacer.run(run.definition, firstMatch({ ...run, state }, effect, page.filter(isOnOffer))),
    );
    if (match) {
      const leavesNone = after === effect.afterPosition && match === page.find(isOnOffer);
      const bookmark = leavesNone ? match.position : undefined;
      const change = await decideOn(runtime, run, { kind: "message", effectId, event: match.body, bookmark }, turn);
      // A receiver that stays parked, because its mapping failed, has yet to see the messages after this one.
      rest = { untilMs: DUE_NOW, cursor: match.position };
      return { ...change, consumedMessage: change.faulted ? undefined : match };
    }
    const hasMore = count === PAGE || count < sizes.length;
    rest = { untilMs: hasMore ? DUE_NOW : effect.deadlineMs, cursor: page.at(-1)?.position };
    if (fault !== undefined) return decideOn(runtime, run, { kind: "matchFailed", effectId, fault }, turn);
    return !hasMore && turn.nowMs >= deadlineMs ? decideOn(runtime, run, { kind: "due", effectId }, turn) : {};
  });
  if (neededBytes <= SMALL_BYTES || hasRoom) return rest;
  await job.makeRoom(neededBytes);
  return receive(runtime, job, true);
}

/** If no message matches, `fault` says why that could not be told of one of them. */
function* firstMatch(
  { definition, state }: WorkflowRun,
  effect: MessageEffect,
  messages: readonly Positioned<Message>[],
): Pausable<{ match?: Positioned<Message>; fault?: string }> {
  let fault: string | undefined;
  for (const message of messages) {
    const verdict = matches(definition, state, effect, message.body);
    if (verdict === true) return { match: message };
    if (verdict !== false) fault ??= verdict;
    yield;
  }
  return { fault };
}
