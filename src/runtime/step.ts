/** Turns a machine's decision into the run's next form and the commit that stores it. */

import { type Attention, causeOf, effectIdsIn, nextAttention } from "../core/attention.js";
import { invariant } from "../core/errors.js";
import { laneOf } from "../core/isolation.js";
import { isScheduleLabel, withInherited } from "../core/labels.js";
import type { Offer } from "../core/ports/hosts.js";
import { DUE_NOW, type EffectRecord, type RunCommit, type RunRecord } from "../core/ports/store.js";
import { type Caller, type Effect, type EffectRef, type Hold, hasEnded, type RunKind } from "../core/run.js";
import { indexedTags } from "../core/tags.js";
import {
  attentionWakeKey,
  type Change,
  childWakeKey,
  endWakeKey,
  holdsWakeKey,
  type Performer,
  type Run,
  type RunType,
} from "./run-type.js";
import { whereaboutsOf, withSetAside } from "./whereabouts.js";

export interface Step {
  readonly run: Run;
  readonly commit: RunCommit;
}

export function performerOf(type: RunType, effect: Effect): Performer {
  const performer = type.performers[effect.kind];
  invariant(performer, `a ${type.kind} has no performer for ${effect.kind}`);
  return performer;
}

/** Effects that need a host queue by what they need, so that an absent host holds up nothing else. */
export function offerQueue({ kind, name }: Offer): string {
  return `${kind}:${name}`;
}

/** Gives nothing for a queue that needs no host. */
export function offerOfQueue(queue: string): Offer | undefined {
  const colon = queue.indexOf(":");
  return colon < 0 ? undefined : { kind: queue.slice(0, colon) as Offer["kind"], name: queue.slice(colon + 1) };
}

export function ownQueue(runKind: RunKind, effectKind: string): string {
  return `${runKind}.${effectKind}`;
}

/** The effect by which a run tells its parent that its need for attention has changed. Every kind of run can have it. */
export function withNotice(effects: readonly Effect[], { attention }: RunRecord): readonly Effect[] {
  const since = attention?.untoldSince;
  return since === undefined ? effects : [...effects, { kind: "notice", id: `notice-${since}` }];
}

export function step(
  type: RunType,
  before: Run,
  change: Pick<Change<unknown, unknown>, "decision" | "attention" | "redefinition" | "request" | "consumedMessage">,
  nowMs: number,
  { actor, reason, tokenName, cause, labels }: Caller,
): Step {
  const { record: old } = before;
  const { definition } = change.redefinition ?? before;
  const { name, definitionDigest } = change.redefinition ?? old;
  const {
    state,
    events: decided,
    history,
    bodies,
  } = change.decision ?? { state: before.state, events: [], history: [] };
  const summary = type.summarize(state, definition);
  const openEffects = type.effects(definition, state);
  const parentId = summary.parentId ?? old.parentId;
  const revision = old.revision + 1;
  const situation = { own: summary.attention, openEffects, revision, hasParent: parentId !== undefined };
  const { attention, events: noticed } = nextAttention(old.attention, change.attention, situation);
  // The machine's last event stays last, because a consumer may stop reading at the one that ends the run.
  const events = noticed.length === 0 ? decided : [...decided.slice(0, -1), ...noticed, ...decided.slice(-1)];
  // An amendment has no state to work them out from.
  const whereabouts = state === undefined ? old.whereabouts : whereaboutsOf(type, old.id, state, openEffects, summary);
  const isNewOrAdopted = revision === 1 || parentId !== old.parentId;
  // A spread would be several times slower here, since records come in several shapes.
  const record: RunRecord = {
    id: old.id,
    kind: old.kind,
    requestDigest: old.requestDigest,
    traceparent: old.traceparent,
    createdMs: old.createdMs,
    name,
    definitionDigest,
    labels: isNewOrAdopted ? withInherited(old.labels, labels) : old.labels,
    whereabouts: withSetAside(whereabouts, attention),
    startKey: summary.releasesKey ? undefined : old.startKey,
    parentId,
    state: summary.state,
    needsAttention: causeOf(attention) !== undefined,
    attention,
    revision,
    lastSequence: old.lastSequence + events.length,
    historyLength:
      summary.historyLength ?? history.reduce((length, { index }) => Math.max(length, index + 1), old.historyLength),
    updatedMs: nowMs,
  } satisfies Record<keyof RunRecord, unknown>;
  const effects = withNotice(openEffects, record);
  // An effect that was set aside by a fault is closed and opened again, which makes it due.
  const retried = attention?.fault ? undefined : old.attention?.fault?.effectIds;
  const unretried = (all: readonly Effect[]): readonly Effect[] =>
    retried ? all.filter(({ id }) => !retried.includes(id)) : all;
  const holds = type.holds(definition, state);
  const [oldHolds, newHolds] = withoutCommonEnds(before.holds, holds);
  const takenHolds = missingFrom(oldHolds, newHolds, holdIdentity);
  const releasedHolds = missingFrom(newHolds, oldHolds, holdIdentity);
  const [oldTags, newTags] = [indexedTags(old), indexedTags(record)];
  const wakeKeys = new Set([...takenHolds, ...releasedHolds].map(({ scope }) => holdsWakeKey(scope)));
  if (record.parentId !== undefined) wakeKeys.add(childWakeKey(record.id));
  const scheduleLabel = hasEnded(record.state) && record.labels?.find(isScheduleLabel);
  if (scheduleLabel) wakeKeys.add(endWakeKey(scheduleLabel));
  if (noticed.length > 0) wakeKeys.add(attentionWakeKey(record.id));
  return {
    run: { record, definition, state, effects, holds },
    commit: {
      record,
      head: type.head ? type.head.of(state) : state,
      keepsStanding: hasSameStanding(old, record),
      addedTags: missingFrom(oldTags, newTags, String),
      removedTags: missingFrom(newTags, oldTags, String),
      history,
      events: events.map((event, index) => ({
        runId: record.id,
        sequence: old.lastSequence + index + 1,
        timeMs: nowMs,
        actor,
        reason,
        tokenName,
        ...event,
      })),
      openedEffects: missingFrom(unretried(before.effects), effects, effectIdentity).map((effect) =>
        effectRecord(type, effect, record.id, laneOf(summary.wallet ?? record.name)),
      ),
      closedEffectIds: missingFrom(unretried(effects), before.effects, effectIdentity).map(effectIdentity),
      takenHolds,
      releasedHolds,
      bodies,
      charges: change.decision?.charges,
      chargeEnds: change.decision?.chargeEnds,
      wakeKeys: [...wakeKeys],
      request: change.request,
      consumedMessage: change.consumedMessage?.position,
      cause,
    },
  };
}

/** A step that changes only the run's attention. It needs no head, and the run that it gives has none. */
export function amendment(
  type: RunType,
  record: RunRecord,
  attention: Attention,
  nowMs: number,
  cause?: EffectRef,
): Step {
  const named = effectIdsIn({ ...record.attention, ...attention }).map((id) => ({ id, kind: "" }));
  const summary = { state: record.state, attention: record.attention?.own };
  const headless = { ...type, head: undefined, summarize: () => summary, effects: () => named, holds: () => [] };
  const before = { record, definition: undefined, state: undefined, effects: withNotice(named, record), holds: [] };
  const { run, commit } = step(headless, before, { attention }, nowMs, { cause });
  return { run, commit: { keepsHead: true, ...commit } };
}

function hasSameStanding(one: RunRecord, other: RunRecord): boolean {
  return (
    one.state === other.state &&
    one.attention === other.attention &&
    one.needsAttention === other.needsAttention &&
    one.parentId === other.parentId &&
    one.startKey === other.startKey &&
    one.definitionDigest === other.definitionDigest
  );
}

function effectRecord(type: RunType, effect: Effect, runId: string, lane: number): EffectRecord {
  const { offer, dueMs = DUE_NOW, wakeKey, task } = performerOf(type, effect).place?.(effect, runId) ?? {};
  const queue = offer ? offerQueue(offer) : ownQueue(type.kind, effect.kind);
  return { id: effect.id, queue, lane, dueMs: dueMs ?? undefined, wakeKey, task };
}

const effectIdentity = ({ id }: Effect): string => id;
const holdIdentity = ({ scope, key }: Hold): string => `${scope}\0${key}`;

/** A long pipeline has many holds, of which a decision mostly changes a few that stand together. */
function withoutCommonEnds(one: readonly Hold[], other: readonly Hold[]): [Hold[], Hold[]] {
  const agreeAt = (index: number): boolean =>
    one.at(index)?.scope === other.at(index)?.scope && one.at(index)?.key === other.at(index)?.key;
  const shorter = Math.min(one.length, other.length);
  let atStart = 0;
  let atEnd = 0;
  while (atStart < shorter && agreeAt(atStart)) atStart++;
  while (atStart + atEnd < shorter && agreeAt(-1 - atEnd)) atEnd++;
  return [one.slice(atStart, one.length - atEnd), other.slice(atStart, other.length - atEnd)];
}

function missingFrom<T>(known: readonly T[], candidates: readonly T[], identity: (item: T) => string): readonly T[] {
  if (known.length === 0 || candidates.length === 0) return candidates;
  const identities = new Set(known.map(identity));
  return candidates.filter((candidate) => !identities.has(identity(candidate)));
}
