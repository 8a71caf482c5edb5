/** Checks an action's `config.sideflow.forEach`. */
import { isObject, type Json } from "../../core/json/value.js";
import { LIMITS } from "../../core/limits.js";
import { didYouMean } from "../../core/nearest.js";
import type { WorkflowNode } from "../definition/definition.js";
import { asInt32, fieldOf, isBlank, objectOf } from "../definition/fields.js";
import { show } from "../definition/show.js";
import { isContextKey, syntaxAdvice } from "./node-checks.js";
import { atConfig, error, type Problems, warning } from "./problem.js";

export const INVALID_FOR_EACH = "SIDEFLOW_INVALID_FOR_EACH";

interface Field {
  readonly expected: string;
  readonly isRequired?: true;
  accepts(value: Json): boolean;
}

const isText = (value: Json): boolean => typeof value === "string" && !isBlank(value);

const FIELDS = new Map<string, Field>(
  Object.entries<Field>({
    items: { expected: "an expression that gives a list, such as context.orders", isRequired: true, accepts: isText },
    as: {
      expected: "the key of the context that is to hold an item, such as order",
      isRequired: true,
      accepts: isContextKey,
    },
    concurrency: {
      expected: `a whole number from 1 to ${LIMITS.itemsAtOnce}`,
      accepts: (value) => (asInt32(value) ?? 0) >= 1 && Number(value) <= LIMITS.itemsAtOnce,
    },
    collect: {
      expected: "the key of the context that is to hold the outputs, such as receipts",
      accepts: isContextKey,
    },
    onItemError: { expected: '"fail" or "continue"', accepts: (value) => value === "fail" || value === "continue" },
  }),
);

export const FOR_EACH_KEYS = [...FIELDS.keys()];

export function* forEachProblems(node: WorkflowNode): Problems {
  const written = fieldOf(objectOf(node.config, "sideflow"), "forEach");
  if (node.type !== "action" || node.isCompensation || !isObject(written)) return;
  const at = (key: string) => atConfig(node, "sideflow", "forEach", key);
  for (const key of written.keys()) {
    const hint = FIELDS.has(key)
      ? undefined
      : didYouMean(key, FOR_EACH_KEYS) || `; it takes ${FOR_EACH_KEYS.join(", ")}`;
    yield hint === undefined ? undefined : error(INVALID_FOR_EACH, at(key), `forEach has no key ${show(key)}${hint}`);
  }
  for (const [key, { expected, isRequired, accepts }] of FIELDS) {
    const value = fieldOf(written, key);
    if (value === null ? !isRequired : accepts(value)) continue;
    yield error(INVALID_FOR_EACH, at(key), `forEach.${key} must be ${expected}, but is ${show(written.get(key))}`);
  }
  const { forEach } = node.settings;
  const advice = syntaxAdvice("forEach.items", forEach?.items ?? null);
  if (advice) yield error(INVALID_FOR_EACH, at("items"), advice);
  if (forEach?.onItemError !== "continue" || forEach.collect !== null) return;
  const unseen = "no later node can tell that an item has failed; set forEach.collect";
  yield warning("SIDEFLOW_UNCOLLECTED_ERRORS", at("onItemError"), unseen);
}
