/** The tags by which a list finds a run as it stands: the nodes that it is at, and the kinds of thing that it waits for. */
import type { Attention } from "../core/attention.js";
import type { Effect } from "../core/run.js";
import { nodeTag, waitTag } from "../core/tags.js";
import type { RunSummary, RunType } from "./run-type.js";

const OPERATOR = waitTag("OPERATOR");

/** It agrees with what `waitsOf` tells an operator. A run that has ended mostly has none. */
export function whereaboutsOf(
  type: RunType,
  runId: string,
  state: unknown,
  effects: readonly Effect[],
  summary: RunSummary,
): readonly string[] | undefined {
  const tags = new Set<string>();
  for (const nodeId of summary.nodeIds ?? []) tags.add(nodeTag(nodeId));
  for (const effect of effects) {
    const needsHost = type.performers[effect.kind]?.place?.(effect, runId).offer;
    const wait = needsHost ? undefined : type.waitOf(effect, state);
    if (needsHost || wait) tags.add(waitTag(wait?.kind ?? "HOST"));
    // A workflow may have left a node, and still wait for that node's child to settle.
    if (wait?.nodeId !== undefined) tags.add(nodeTag(wait.nodeId));
  }
  if (summary.state === "RECOVERY_REQUIRED") tags.add(OPERATOR);
  return tags.size === 0 ? undefined : [...tags];
}

/** An effect that has been set aside waits for an operator. */
export function withSetAside(
  tags: readonly string[] | undefined,
  attention?: Attention,
): readonly string[] | undefined {
  return attention?.fault && !tags?.includes(OPERATOR) ? [...(tags ?? []), OPERATOR] : tags;
}
