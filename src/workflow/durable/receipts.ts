/** What an instance's history tells of the messages that it has consumed. It does not have their ids. */
import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../core/json/value.js";
import type { Definition, ReceiveEventNode } from "../definition/definition.js";
import type { Instance } from "../instance/read.js";
import { readableOf } from "../machine/context.js";
import { acceptsEvent, keyOfEvent, subscriptionKeyOf } from "../machine/receivers.js";
import { acceptResult } from "../machine/results.js";
import type { Entry } from "../machine/state.js";
import { toMs } from "../machine/time.js";
import type { Subscription } from "./contract.js";

/** One visit to a receiver that a message ended. */
export interface Receipt extends Subscription {
  readonly completedMs: number;
  /** Whether the receiver would have taken this message. */
  accepts(event: JsonObject): boolean;
  /** Whether this message gives the output that the visit has. */
  explains(event: JsonObject): boolean;
}

/** In the order of consuming. Each holds the context as it then was, so use it before asking for the next. */
export function* receiptsOf(definition: Definition, instance: Instance): Generator<Receipt> {
  // An instance keeps only the declared part of its first context. For the other keys, the last value is the best guess.
  const context = new Map([...instance.head.context, ...(instance.history[0]?.input ?? [])]);
  const timedOut = timedOutVisits(definition, instance.history);
  const completed = instance.history.flatMap((entry) => {
    const { output, completedOn } = entry;
    return output && completedOn !== undefined ? [{ entry, output, completedMs: toMs(completedOn) }] : [];
  });
  for (const { entry, output, completedMs } of completed.sort((a, b) => a.completedMs - b.completedMs)) {
    const node = definition.nodesById.get(entry.nodeId);
    if (node?.type === "receive-event" && !timedOut.has(entry)) {
      yield { completedMs, ...receiptAt(definition, node, context, output) };
    }
    for (const [key, value] of output) context.set(key, value);
  }
}

function receiptAt(
  definition: Definition,
  node: ReceiveEventNode,
  context: JsonObject,
  output: JsonObject,
): Omit<Receipt, "completedMs"> {
  const eventKey = node.correlationKey?.eventKey;
  // Without mappings, the output is the message itself, so nothing has to be guessed.
  const ownKey = eventKey && node.outputs.length === 0 ? keyOfEvent(eventKey, output) : null;
  return {
    eventType: node.eventType ?? undefined,
    eventKey: eventKey?.text,
    subscriptionKey: ownKey ?? subscriptionKeyOf(node, readableOf({ context })) ?? undefined,
    accepts: (event) => isDeepStrictEqual(event, output) || acceptsEvent(node, readableOf({ context }), event),
    explains(event) {
      const accepted = acceptResult(definition, node, { status: "COMPLETED", output: event }, readableOf({ context }));
      return !accepted.error && isDeepStrictEqual(accepted.value, output);
    },
  };
}

/** Such a visit is known by the edge that its branch took next. */
function timedOutVisits({ nodesById }: Definition, history: readonly Entry[]): Set<Entry> {
  const timedOut = new Set<Entry>();
  const latestByBranch = new Map<string, Entry>();
  for (const entry of history) {
    const before = latestByBranch.get(entry.branchId);
    const timeoutEdge = before && nodesById.get(before.nodeId)?.timeoutEdge;
    if (before && timeoutEdge && timeoutEdge.id === entry.edgeId) timedOut.add(before);
    latestByBranch.set(entry.branchId, entry);
  }
  return timedOut;
}
