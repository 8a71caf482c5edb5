/** Turns a machine's decision into the run's next form and the commit that stores it. */
import { invariant } from "../core/errors.js";
import type { Offer } from "../core/ports/hosts.js";
import { DUE_NOW, type EffectRecord, type RunCommit, type RunRecord } from "../core/ports/store.js";
import type { Caller, Decision, Effect, Hold, RunKind } from "../core/run.js";
import { childWakeKey, holdsWakeKey, type Performer, type Run, type RunType } from "./run-type.js";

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

export function offerOfQueue(queue: string): Offer {
  const colon = queue.indexOf(":");
  return { kind: queue.slice(0, colon) as Offer["kind"], name: queue.slice(colon + 1) };
}

export function ownQueue(runKind: RunKind, effectKind: string): string {
  return `${runKind}.${effectKind}`;
}

export function step(
  type: RunType,
  before: Run,
  decision: Decision<unknown, unknown>,
  nowMs: number,
  { actor, reason, tokenName, cause }: Caller,
): Step {
  const { state, events, history } = decision;
  const { definition, record: old } = before;
  const summary = type.summarize(state);
  const record: RunRecord = {
    ...old,
    startKey: summary.releasesKey ? undefined : old.startKey,
    parentId: summary.parentId ?? old.parentId,
    state: summary.state,
    needsAttention: summary.needsAttention,
    revision: old.revision + 1,
    lastSequence: old.lastSequence + events.length,
    historyLength:
      summary.historyLength ?? history.reduce((length, { index }) => Math.max(length, index + 1), old.historyLength),
    updatedMs: nowMs,
  };
  const effects = type.effects(definition, state);
  const holds = type.holds(definition, state);
  const [oldHolds, newHolds] = withoutCommonEnds(before.holds, holds);
  const takenHolds = missingFrom(oldHolds, newHolds, holdIdentity);
  const releasedHolds = missingFrom(newHolds, oldHolds, holdIdentity);
  const wakeKeys = new Set([...takenHolds, ...releasedHolds].map(({ scope }) => holdsWakeKey(scope)));
  if (record.parentId !== undefined) wakeKeys.add(childWakeKey(record.id));
  return {
    run: { record, definition, state, effects, holds },
    commit: {
      record,
      head: state,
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
      openedEffects: missingFrom(before.effects, effects, effectIdentity).map((effect) =>
        effectRecord(type, effect, record.id),
      ),
      closedEffectIds: missingFrom(effects, before.effects, effectIdentity).map(effectIdentity),
      takenHolds,
      releasedHolds,
      wakeKeys: [...wakeKeys],
      cause,
    },
  };
}

function effectRecord(type: RunType, effect: Effect, runId: string): EffectRecord {
  const { offer, dueMs = DUE_NOW, wakeKey, task } = performerOf(type, effect).place?.(effect, runId) ?? {};
  const queue = offer ? offerQueue(offer) : ownQueue(type.kind, effect.kind);
  return { id: effect.id, queue, dueMs: dueMs ?? undefined, wakeKey, task };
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
