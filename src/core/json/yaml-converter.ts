import type { Alias, CST, ParsedNode, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { yaml } from "../libraries.js";
import { LIMITS } from "../limits.js";
import type { MemberOffsets, MemberSpellings } from "./offsets.js";
import { misplacedSpaceIn, NO_BREAK_REASON } from "./pasted.js";
import { positionAt, quoted, TextSyntaxError } from "./syntax-error.js";
import { EMPTY_OBJECT, isArray, isObject, type Json, type JsonObject } from "./value.js";
import { writeJson } from "./write.js";

export interface ConverterOptions {
  readonly yamlAliases: number;
  /** The unquoted scalars to refuse, because their authors may have meant them as text. */
  readonly refusedSpellings?: RegExp;
}

/** What has been converted of a collection that comes in pieces. */
interface Begun {
  /** Where it starts in the text. */
  readonly offset: number;
  readonly aliasesBefore: number;
  readonly charactersBefore: number;
  value?: Json;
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
export class Converter {
  readonly memberOffsets: MemberOffsets = new Map();
  readonly spellings: MemberSpellings = new Map();
  readonly #anchors = new Map<string, Anchored>();
  readonly #begun = new Map<CST.Token | undefined, Begun>();
  #aliases = 0;
  #aliasedCharacters = 0;

  constructor(
    private readonly text: string,
    private readonly options: ConverterOptions,
    private readonly earlyKeys: ReadonlySet<unknown>,
  ) {}

  convert(node: ParsedNode | null): Json {
    if (node === null) return null;
    if (yaml().isAlias(node)) return this.#expand(node);
    const begun = this.#begun.get(node.srcToken);
    if (begun) {
      this.#begun.delete(node.srcToken);
      node.range[0] = begun.offset;
    }
    if (!node.anchor) return this.#content(node, begun?.value);
    const { aliasesBefore, charactersBefore } = begun ?? this.#begin(node.range[0], node.anchor);
    const value = this.#content(node, begun?.value);
    const characters = node.range[1] - node.range[0] + this.#aliasedCharacters - charactersBefore;
    this.#anchors.set(node.anchor, {
      value,
      spelling: this.#spellingOf(node, value),
      aliases: this.#aliases - aliasesBefore,
      characters,
    });
    return value;
  }

  /** Notes a collection that is still being parsed, before anything inside it is converted. */
  open(collection: CST.Token, anchor: string | undefined): void {
    if (!this.#begun.has(collection)) this.#begun.set(collection, this.#begin(collection.offset, anchor));
  }

  /** Converts the next items of an open collection. `convert` adds the last ones. */
  add(collection: CST.Token, piece: ParsedNode): void {
    const begun = this.#begun.get(collection);
    if (begun && !yaml().isAlias(piece)) begun.value = this.#content(piece, begun.value);
  }

  #begin(offset: number, anchor: string | undefined): Begun {
    // An alias inside its own anchor would be a cycle, so the name is unknown until the value is complete.
    if (anchor !== undefined) this.#anchors.delete(anchor);
    return { offset, aliasesBefore: this.#aliases, charactersBefore: this.#aliasedCharacters };
  }

  #content(node: Exclude<ParsedNode, Alias.Parsed>, earlier: Json | undefined): Json {
    if (yaml().isMap(node)) return this.#object(node, earlier as Map<string, Json> | undefined);
    if (yaml().isSeq(node)) return this.#array(node, earlier as Json[] | undefined);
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

  #array({ items }: YAMLSeq.Parsed, array: Json[] = []): Json {
    const offsets = (this.memberOffsets.get(array) ?? []) as number[];
    for (const item of items) {
      array.push(this.#member(array, array.length, item));
      offsets.push(item.range[0]);
    }
    if (items.length > 0) this.memberOffsets.set(array, offsets);
    return array;
  }

  /** A key is the text that was written, be it `674` or `true`. A written key overrides a merged one. */
  #object(map: YAMLMap.Parsed, earlier?: Map<string, Json>): Json {
    if (map.items.length === 0) return earlier ?? EMPTY_OBJECT;
    const object = earlier ?? new Map<string, Json>();
    const offsets = (this.memberOffsets.get(object) ?? new Map()) as Map<string, number>;
    for (const { key, value } of map.items) {
      if (!yaml().isScalar(key)) throw this.#error("A key must be text", key ?? map);
      this.#refuseMisplacedSpace(key, true);
      // The key may carry an anchor.
      if (!this.earlyKeys.has(key.srcToken)) this.convert(key);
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
