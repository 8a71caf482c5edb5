import type { Alias, CST, ParsedNode, Scalar, ScalarTag, Tags, YAMLMap, YAMLSeq } from "yaml";
import { yaml } from "../libraries.js";
import { LIMITS } from "../limits.js";
import { refuseDroppedText } from "./dropped-text.js";
import type { LocatedValue, MemberOffsets, MemberSpellings } from "./offsets.js";
import { misplacedSpaceIn, NO_BREAK_REASON } from "./pasted.js";
import { nestingReason, positionAt, quoted, TextSyntaxError } from "./syntax-error.js";
import { isArray, isObject, type Json, type JsonObject } from "./value.js";
import { writeJson } from "./write.js";

export interface YamlOptions {
  readonly nestingDepth: number;
  readonly yamlAliases: number;
  /** Whether to refuse text that YAML drops from a value. No check ever changes what a document means. */
  readonly refusesDroppedText: boolean;
  /** The unquoted scalars to refuse, because their authors may have meant them as text. */
  readonly refusedSpellings?: RegExp;
  /** Keys whose values no message may quote. */
  readonly secretKeys: readonly string[];
}

/** Parses one YAML document into exact JSON. Throws `TextSyntaxError`. */
export function parseYaml(text: string, options: YamlOptions): LocatedValue & { readonly spellings: MemberSpellings } {
  const composer = new (yaml().Composer)({
    schema: "core",
    customTags: (tags) => [...tags.filter((tag) => !isNumberTag(tag)), ...NUMBER_TAGS],
    resolveKnownTags: false,
    merge: true,
    // The library compares every pair of keys; `Converter` finds repeats in linear time.
    uniqueKeys: false,
  });
  const [tree, second] = composer.compose(checkedTokensOf(text, options), true, text.length);
  const fault = tree?.errors[0] ?? tree?.warnings[0];
  if (fault) throw new TextSyntaxError(fault.message, positionAt(text, fault.pos[0]));
  if (second)
    throw new TextSyntaxError("The text holds more than one YAML document", positionAt(text, second.range[0]));
  const root = tree?.contents ?? null;
  const converter = new Converter(text, options);
  const { memberOffsets, spellings } = converter;
  return { value: converter.convert(root), offset: root?.range[0] ?? 0, memberOffsets, spellings };
}

/** Dropped text is looked for first, since it is often the cause of a syntax error that follows it. */
function* checkedTokensOf(text: string, options: YamlOptions): Generator<CST.Token> {
  for (const token of tokensOf(text, options.nestingDepth)) {
    if (token.type === "document" && options.refusesDroppedText) refuseDroppedText(text, token, options.secretKeys);
    yield token;
  }
}

/** Stops as soon as the nesting is certainly too deep, where the library would go on until its stack overflowed. */
function* tokensOf(text: string, maxDepth: number): Generator<CST.Token> {
  const parser = new (yaml().Parser)();
  // Besides the open collections, the parser's stack holds the document and a scalar.
  const maxStackLength = maxDepth + 2;
  for (const lexeme of new (yaml().Lexer)().lex(text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      // Only the first fault is reported, and the library would build an exception for every later one.
      if (token.type === "error") return;
    }
    if (parser.stack.length > maxStackLength) {
      throw new TextSyntaxError(nestingReason(maxDepth), positionAt(text, parser.offset));
    }
  }
  yield* parser.end();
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

function isNumberTag(tag: Tags[number]): boolean {
  return NUMBER_TAGS.some((own) => own.tag === (tag as ScalarTag).tag);
}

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

/** A value, and what each alias of it adds to the document. */
interface Anchored {
  readonly value: Json;
  readonly spelling: string | undefined;
  readonly aliases: number;
  readonly characters: number;
}

/**
 * Replaces the library's own conversion, whose alias limit is per anchor and counts empty collections as nothing,
 * so that a few lines could still expand without bound.
 */
class Converter {
  readonly memberOffsets: MemberOffsets = new Map();
  readonly spellings: MemberSpellings = new Map();
  readonly #anchors = new Map<string, Anchored>();
  #aliases = 0;
  #aliasedCharacters = 0;

  constructor(
    private readonly text: string,
    private readonly options: YamlOptions,
  ) {}

  convert(node: ParsedNode | null): Json {
    if (node === null) return null;
    if (yaml().isAlias(node)) return this.#expand(node);
    if (!node.anchor) return this.#content(node);
    // An alias inside its own anchor would be a cycle, so the name is unknown until the value is complete.
    this.#anchors.delete(node.anchor);
    const aliasesBefore = this.#aliases;
    const charactersBefore = this.#aliasedCharacters;
    const value = this.#content(node);
    const characters = node.range[1] - node.range[0] + this.#aliasedCharacters - charactersBefore;
    this.#anchors.set(node.anchor, {
      value,
      spelling: this.#spellingOf(node, value),
      aliases: this.#aliases - aliasesBefore,
      characters,
    });
    return value;
  }

  #content(node: Exclude<ParsedNode, Alias.Parsed>): Json {
    if (!yaml().isScalar(node)) return yaml().isMap(node) ? this.#object(node) : this.#array(node);
    this.#refuseMisplacedSpace(node, false);
    return typeof node.value === "symbol" ? node.source : (node.value as Json);
  }

  /** To YAML a no-break space is a letter, so what it indents would silently become a key or a text of another parent. */
  #refuseMisplacedSpace({ type, source, range: [start] }: Scalar.Parsed, isKey: boolean): void {
    const index = type === "PLAIN" ? misplacedSpaceIn(source) : undefined;
    if (index === undefined) return;
    let before = start - 1;
    while (this.text[before] === " ") before--;
    const beginsLine = before < 0 || this.text[before] === "\n";
    if (isKey || beginsLine) throw new TextSyntaxError(NO_BREAK_REASON, positionAt(this.text, start + index));
  }

  #expand(alias: Alias.Parsed): Json {
    const anchored = this.#anchors.get(alias.source);
    if (!anchored) throw this.#error(`The alias *${alias.source} must come after the whole of its anchor`, alias);
    const { value, aliases, characters } = anchored;
    if (isObject(value) || isArray(value)) this.#aliases += 1 + aliases;
    this.#aliasedCharacters += characters;
    if (this.#aliases > this.options.yamlAliases) {
      throw this.#error(`Aliases are used more often than the limit of ${this.options.yamlAliases}`, alias);
    }
    if (this.#aliasedCharacters > LIMITS.documentBytes) {
      throw this.#error(`Aliases repeat more text than the limit of ${LIMITS.documentBytes} characters`, alias);
    }
    return value;
  }

  #array(sequence: YAMLSeq.Parsed): Json {
    const array: Json[] = [];
    for (const item of sequence.items) array.push(this.#member(array, array.length, item));
    this.memberOffsets.set(array, new Map(sequence.items.map((item, index) => [index, item.range[0]])));
    return array;
  }

  /** A key is the text that was written, be it `674` or `true`. A written key overrides a merged one. */
  #object(map: YAMLMap.Parsed): Json {
    const object = new Map<string, Json>();
    const offsets = new Map<string, number>();
    for (const { key, value } of map.items) {
      if (!yaml().isScalar(key)) throw this.#error("A key must be text", key ?? map);
      this.#refuseMisplacedSpace(key, true);
      // The key may carry an anchor.
      this.convert(key);
      const isMergeKey = typeof key.value === "symbol";
      if (isMergeKey) {
        for (const source of this.#mergeSources(key, value)) {
          for (const [name, member] of source) {
            if (object.has(name)) continue;
            object.set(name, member);
            this.#noteSpelling(object, name, this.spellings.get(source)?.get(name));
          }
        }
        continue;
      }
      if (offsets.has(key.source)) throw this.#error(`The key ${JSON.stringify(key.source)} is repeated`, key);
      offsets.set(key.source, key.range[0]);
      object.set(key.source, this.#member(object, key.source, value));
    }
    this.memberOffsets.set(object, offsets);
    return object;
  }

  #member(owner: Json, key: string | number, node: ParsedNode | null): Json {
    const value = this.convert(node);
    const spelling = node ? this.#spellingOf(node, value) : undefined;
    if (node && spelling !== undefined && this.options.refusedSpellings?.test(spelling)) {
      const read = writeJson(value);
      throw this.#error(
        `YAML reads ${spelling} as ${read}. Write ${read} for that, or ${quoted(spelling)} for text`,
        node,
      );
    }
    this.#noteSpelling(owner, key, spelling);
    return value;
  }

  /** Absent for text, for a scalar whose tag states its type, and where JSON has the same spelling. */
  #spellingOf(node: ParsedNode, value: Json): string | undefined {
    if (typeof value === "string") return undefined;
    if (yaml().isAlias(node)) return this.#anchors.get(node.source)?.spelling;
    if (!yaml().isScalar(node) || node.tag || node.source === "") return undefined;
    return node.source === writeJson(value) ? undefined : node.source;
  }

  #noteSpelling(owner: Json, key: string | number, spelling: string | undefined): void {
    // A written key takes the place of a merged one, and so of its spelling.
    if (spelling === undefined) this.spellings.get(owner)?.delete(key);
    else this.spellings.set(owner, (this.spellings.get(owner) ?? new Map()).set(key, spelling));
  }

  #mergeSources(key: ParsedNode, node: ParsedNode | null): readonly JsonObject[] {
    const value = this.convert(node);
    const sources = isArray(value) ? value : [value];
    if (!sources.every(isObject)) throw this.#error("The merge key << takes a map or a list of maps", key);
    return sources;
  }

  #error(reason: string, node: ParsedNode): TextSyntaxError {
    return new TextSyntaxError(reason, positionAt(this.text, node.range[0]));
  }
}
