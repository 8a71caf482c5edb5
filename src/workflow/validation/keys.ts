/**
 * Finds the keys that would be passed over, such as `conditon`, which drops a guard. This is no part of the shape stage,
 * because a definition that is stored with such a key must still be read.
 */
import { isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { didYouMean, isSlipFor } from "../../core/nearest.js";
import { arrayOf, fieldOf } from "../definition/fields.js";
import { RETRY_FIELDS } from "../definition/retry-policy.js";
import { show } from "../definition/show.js";
import { atEdge, atNode, each, error, type Place, type Problems, WORKFLOW, within } from "./problem.js";
import { identify, isNodeType, KNOWN_KEYS } from "./shape.js";

/** The keys that an object knows, and the outline of what some of them hold, whether as one object or as a list. */
interface Outline {
  readonly keys: readonly string[];
  readonly inner?: Readonly<Record<string, Outline>>;
}

const RETRY: Outline = { keys: RETRY_FIELDS };
const DECLARATION: Outline = { keys: KNOWN_KEYS.declaration, inner: { options: { keys: KNOWN_KEYS.option } } };
const WITHIN_CONFIG: Readonly<Record<string, Outline["inner"]>> = {
  start: { inputs: DECLARATION },
  action: { outputs: DECLARATION, retry: RETRY },
  "human-task": { outputs: DECLARATION },
  "receive-event": { outputs: { keys: KNOWN_KEYS.mapping }, correlationKey: { keys: KNOWN_KEYS.correlationKey } },
};

export function* keyProblems(workflow: Json): Problems {
  if (!isObject(workflow)) return;
  yield* unknownKeys(workflow, KNOWN_KEYS.workflow, WORKFLOW);
  yield* slips(
    fieldOf(workflow, "defaults"),
    { keys: ["retry"], inner: { retry: RETRY } },
    within(WORKFLOW, "defaults"),
  );
  for (const [node, place] of elementsOf(workflow, "nodes", atNode)) {
    yield;
    yield* unknownKeys(node, KNOWN_KEYS.node, place);
    const type = fieldOf(node, "type");
    if (!isNodeType(type)) continue;
    const outline = { keys: KNOWN_KEYS.config(type), inner: WITHIN_CONFIG[type] };
    yield* slips(fieldOf(node, "config"), outline, within(place, "config"));
    yield* dottedSettings(fieldOf(node, "config"), within(place, "config"));
  }
  yield* each(elementsOf(workflow, "edges", atEdge), ([edge, place]) => unknownKeys(edge, KNOWN_KEYS.edge, place));
}

function* elementsOf(workflow: JsonObject, list: string, at: typeof atNode): Iterable<[JsonObject, Place]> {
  for (const [index, element] of arrayOf(workflow, list).entries()) {
    if (isObject(element)) yield [element, identify(element, within(WORKFLOW, list, index), `${list}[${index}]`, at)];
  }
}

function* unknownKeys(owner: JsonObject, known: readonly string[], place: Place): Problems {
  for (const key of owner.keys()) {
    if (known.includes(key)) continue;
    const hint = didYouMean(key, known) || `; it takes ${known.join(", ")}, and a node's config takes keys of your own`;
    yield error("UNKNOWN_KEY", within(place, key), `it has no key ${show(key)}${hint}`);
  }
}

/** The manual writes a setting's path as `sideflow.strict`, but as one key that would set nothing. */
function* dottedSettings(config: Json, place: Place): Problems {
  if (!isObject(config)) return;
  for (const key of config.keys()) {
    const [, setting] = /^(?:config\.)?sideflow\.(\w{1,64})$/.exec(key) ?? [];
    if (setting === undefined) continue;
    const advice = `${show(key)} would be passed over; write sideflow: { ${setting}: … }`;
    yield error("MISSPELT_KEY", within(place, key), advice);
  }
}

/** Here other keys are the host's, so only one that looks like a known key which is absent is refused. */
function* slips(owner: Json, { keys, inner = {} }: Outline, place: Place): Problems {
  if (!isObject(owner)) return;
  const absent = keys.filter((key) => !owner.has(key));
  for (const key of owner.keys()) {
    if (keys.includes(key)) continue;
    yield;
    const meant = absent.find((known) => isSlipFor(key, known));
    if (meant === undefined) continue;
    const advice = `${show(key)} would be passed over; write ${meant} or, if the key is your own, add "${meant}": null`;
    yield error("MISSPELT_KEY", within(place, key), advice);
  }
  for (const [key, outline] of Object.entries(inner)) {
    yield* slips(fieldOf(owner, key), outline, within(place, key));
    yield* each(arrayOf(owner, key).entries(), ([index, item]) => slips(item, outline, within(place, key, index)));
  }
}
