/** Keeps a context within the data limit. The head carries its size, so a merge measures only what it changes. */
import { Refusal } from "../../core/errors.js";
import type { Json, JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import { SharedBudget } from "../expression/budget.js";
import type { Roots } from "../expression/expression.js";
import { SURCHARGES } from "../expression/limits.js";
import type { Head } from "./state.js";

export type SizedContext = Pick<Head, "context" | "contextBytes">;

/** What decides the value of a run's expressions, and the budget that they draw on. */
export interface Readable extends Pick<Head, "context" | "strict"> {
  readonly budget: SharedBudget;
}

/** For evaluations outside a step, which get a budget of their own. */
export function readableOf({ context, strict }: Pick<Head, "context" | "strict">): Readable {
  return { context, strict, budget: new SharedBudget() };
}

/** What the inputs of one item of a for-each see. */
export function withItem(readable: Readable, name: string, item: Json): Readable {
  return { ...readable, context: new Map(readable.context).set(name, item) };
}

export function rootsOf({ context, strict, budget }: Readable, event?: JsonObject): Roots {
  return { context, event, isStrict: strict !== undefined, budget };
}

export function sized(context: JsonObject): SizedContext {
  return { context, contextBytes: Buffer.byteLength(writeJson(context)) };
}

/** What one member adds to an object's compact JSON, with its colon and its comma or closing brace. */
function memberBytes(key: string, value: Json): number {
  return Buffer.byteLength(JSON.stringify(key)) + Buffer.byteLength(writeJson(value)) + 2;
}

/** A part of the context costs next to nothing to select, but the step still has to write it out, each time. */
export function paidBytes(key: string, value: Json, { budget }: Readable): number {
  const bytes = memberBytes(key, value);
  budget.take(SURCHARGES.overhead + bytes * SURCHARGES.storedByte);
  return bytes;
}

export function merged({ context, contextBytes }: SizedContext, output: JsonObject | null): SizedContext {
  if (!output?.size) return { context, contextBytes };
  const next = new Map(context);
  let bytes = context.size === 0 ? "{".length : contextBytes;
  for (const [key, value] of output) {
    const replaced = next.get(key);
    bytes += memberBytes(key, value) - (replaced === undefined ? 0 : memberBytes(key, replaced));
    next.set(key, value);
  }
  return { context: next, contextBytes: bytes };
}

export function without({ context, contextBytes }: SizedContext, keys: readonly string[]): SizedContext {
  if (!keys.some((key) => context.has(key))) return { context, contextBytes };
  const next = new Map(context);
  let bytes = contextBytes;
  for (const key of keys) {
    const removed = next.get(key);
    if (next.delete(key)) bytes -= memberBytes(key, removed ?? null);
  }
  return { context: next, contextBytes: next.size === 0 ? "{}".length : bytes };
}

/** Why a run cannot hold this context, if it cannot. */
export function overflowOf({ contextBytes }: SizedContext): string | undefined {
  if (contextBytes <= LIMITS.dataBytes) return undefined;
  return `The context would have ${contextBytes} bytes, more than the limit of ${LIMITS.dataBytes}`;
}

export function refuseOverflow(context: SizedContext): void {
  const overflow = overflowOf(context);
  if (overflow) throw new Refusal("exhausted", "DATA_TOO_LARGE", overflow);
}
