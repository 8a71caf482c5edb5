import { type Document, isMap, isNode, isScalar, isSeq, parseDocument, type ScalarTag, type Tags, visit } from "yaml";
import { LIMITS } from "../limits.js";
import { parseJson } from "./parse.js";
import { type Position, positionAt, TextSyntaxError } from "./syntax-error.js";
import { isArray, isObject, type Json } from "./value.js";

/** Keys and indexes from a document's root down to one of its values. */
export type Path = readonly (string | number)[];

export interface SourceDocument {
  readonly value: Json;
  /** Where the value at `path` was written or, if there is none, its nearest ancestor. */
  locate(path: Path): Position | undefined;
}

export interface DocumentLimits {
  readonly nestingDepth: number;
  readonly yamlAliases: number;
}

/** Reads text as JSON if it starts with `{`, and otherwise as YAML. Throws `TextSyntaxError`. */
export function readDocument(source: string, limits: DocumentLimits = LIMITS): SourceDocument {
  const text = source.replace(/^\uFEFF/, "");
  const isJson = text.trimStart().startsWith("{");
  // JSON is YAML too, so one tree locates both. For JSON it is only built when a diagnostic needs it.
  let tree: Document | undefined;
  const yamlTree = (): Document => {
    tree ??= parseYaml(text);
    return tree;
  };
  return {
    value: isJson ? parseJson(text, limits.nestingDepth) : yamlValue(text, yamlTree(), limits),
    locate(path) {
      const offset = offsetOf(yamlTree().contents, path);
      return offset === undefined ? undefined : positionAt(text, offset);
    },
  };
}

/** Writes a path the way diagnostics show it: `$.spec.steps[2].id`. */
export function formatPath(path: Path): string {
  return `$${path.map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`)).join("")}`;
}

/**
 * Stands in for YAML's number rules, under which the hashes `0012…`, `12e3…` and `0x4142` would silently become
 * numbers. Those forms stay text; a float needs a point or a signed exponent.
 */
const NUMBER_TAGS: ScalarTag[] = [
  { tag: "tag:yaml.org,2002:int", default: true, test: /^[-+]?(?:0|[1-9]\d*)$/, resolve: numberFrom(BigInt) },
  {
    tag: "tag:yaml.org,2002:float",
    default: true,
    test: /^[-+]?(?:(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]\d+)$/,
    resolve: numberFrom(Number),
  },
];

function numberFrom(convert: (written: string) => bigint | number): ScalarTag["resolve"] {
  return (written) => {
    if (written.length > LIMITS.numberLength) {
      throw new Error(`A number is longer than the limit of ${LIMITS.numberLength} characters`);
    }
    const value = convert(written);
    if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`The number ${written} is too large`);
    return value;
  };
}

function parseYaml(text: string): Document {
  const isNumberTag = (tag: Tags[number]): boolean => NUMBER_TAGS.some((own) => own.tag === (tag as ScalarTag).tag);
  return parseDocument(text, {
    schema: "core",
    customTags: (tags) => [...tags.filter((tag) => !isNumberTag(tag)), ...NUMBER_TAGS],
    resolveKnownTags: false,
    merge: true,
    prettyErrors: false,
    // The library compares every pair of keys; `normalizeKeys` finds repeats in linear time.
    uniqueKeys: false,
  });
}

function yamlValue(text: string, tree: Document, limits: DocumentLimits): Json {
  const [fault] = [...tree.errors, ...tree.warnings];
  if (fault) {
    const reasons: Partial<Record<typeof fault.code, string>> = {
      MULTIPLE_DOCS: "The text holds more than one YAML document",
      RESOURCE_EXHAUSTION: nestingReason(limits),
    };
    throw new TextSyntaxError(reasons[fault.code] ?? fault.message, positionAt(text, fault.pos[0]));
  }
  normalizeKeys(text, tree);
  let value: Json;
  try {
    // The library counts the anchor itself as a use.
    value = tree.toJS({ mapAsMap: true, maxAliasCount: limits.yamlAliases + 1 });
  } catch (error) {
    const { message } = error as Error;
    const pastLimit = `Aliases are used more often than the limit of ${limits.yamlAliases}`;
    throw new TextSyntaxError(message.startsWith("Excessive alias count") ? pastLimit : message);
  }
  if (isDeeperThan(value, limits.nestingDepth)) throw new TextSyntaxError(nestingReason(limits));
  return value;
}

function nestingReason(limits: DocumentLimits): string {
  return `Nesting is deeper than the limit of ${limits.nestingDepth} levels`;
}

/** Makes each key the text that was written (`674`, `true`), and refuses repeats and keys that are not scalars. */
function normalizeKeys(text: string, tree: Document): void {
  visit(tree, {
    Map(_, map) {
      const seen = new Set<string>();
      for (const { key } of map.items) {
        const fail = (reason: string): TextSyntaxError =>
          new TextSyntaxError(reason, positionAt(text, (isNode(key) ? key : map).range?.[0] ?? 0));
        if (!isScalar(key)) throw fail("A key must be text");
        const isMergeKey = typeof key.value === "symbol";
        if (isMergeKey) continue;
        const written = key.source ?? "";
        if (seen.has(written)) throw fail(`The key ${JSON.stringify(written)} is repeated`);
        seen.add(written);
        key.value = written;
      }
    },
  });
}

/** Also ends on the cycle that an alias inside its own anchor makes. */
export function isDeeperThan(value: Json, levels: number): boolean {
  if (!isObject(value) && !isArray(value)) return false;
  return levels === 0 || [...value.values()].some((member) => isDeeperThan(member, levels - 1));
}

function offsetOf(node: unknown, [part, ...rest]: Path): number | undefined {
  const own = isNode(node) ? node.range?.[0] : undefined;
  if (isSeq(node) && typeof part === "number") return offsetOf(node.items[part], rest) ?? own;
  if (!isMap(node) || part === undefined) return own;
  const pair = node.items.find(({ key }) => isScalar(key) && key.source === part);
  return (rest.length > 0 ? offsetOf(pair?.value, rest) : undefined) ?? offsetOf(pair?.key, []) ?? own;
}
