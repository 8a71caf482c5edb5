/**
 * One large object or array is written many times over: into the context, a node's inputs, the history and a callback. Values
 * never change, so its compact text is kept for as long as it lives.
 */
import type { JsonArray, JsonObject } from "./value.js";

/** Smaller ones cost less to write again than to keep. */
export const KEPT_FROM_LENGTH = 256;

/** The text is a hidden property, because a `WeakMap` slows every collection of young objects. */
const TEXT = Symbol("text");

export function keptText(value: JsonObject | JsonArray): string | undefined {
  return (value as { [TEXT]?: string })[TEXT];
}

export function keepText(value: JsonObject | JsonArray, text: string): void {
  Reflect.defineProperty(value, TEXT, { value: text });
}
