/**
 * The library parses a whole document into tokens, composes those into nodes, and only then gives anything back. For 3 MB
 * that takes many seconds and a gigabyte. So the parser is paused after every few thousand lexemes, and the items that it
 * has finished are taken from it, composed and converted. A short document is one piece.
 */
import type { CST, ParsedNode, ScalarTag, Tags } from "yaml";
import { yaml } from "../libraries.js";
import { LIMITS } from "../limits.js";
import type { Pausable } from "../pausable.js";
import { DroppedTextSearch } from "./dropped-text.js";
import type { LocatedValue, MemberSpellings } from "./offsets.js";
import { nestingReason, positionAt, TextSyntaxError } from "./syntax-error.js";
import { Converter, type ConverterOptions } from "./yaml-converter.js";
import { anchorBefore, anchoredKeyOf, cutFinished, isCollection, isOvergrown, lexemesOf } from "./yaml-pieces.js";

export interface YamlOptions extends ConverterOptions {
  readonly nestingDepth: number;
  /** Whether to refuse text that YAML drops from a value. No check ever changes what a document means. */
  readonly refusesDroppedText: boolean;
  /** Keys whose values no message may quote. */
  readonly secretKeys: readonly string[];
  /** Tests set it low. It changes no value, but may decide which of several faults is reported. */
  readonly lexemesPerPiece?: number;
}

const LEXEMES_PER_PIECE = 4_000;
/** Each piece is composed under all of them. */
const MAX_DIRECTIVES = 100;

/** Parses one YAML document into exact JSON. Throws `TextSyntaxError`. */
export function* parseYaml(
  text: string,
  options: YamlOptions,
): Pausable<LocatedValue & { readonly spellings: MemberSpellings }> {
  const { nestingDepth, lexemesPerPiece = LEXEMES_PER_PIECE } = options;
  const reader = new Reader(text, options);
  const parser = new (yaml().Parser)();
  let count = 0;
  for (const lexeme of lexemesOf(text)) {
    if (typeof lexeme === "number") parser.offset += lexeme;
    else reader.take(parser.next(lexeme));
    if (reader.hasSeenEnough) break;
    // The library would go on until its stack overflowed. Besides the open collections, it holds the document and a scalar.
    if (parser.stack.length > nestingDepth + 2) {
      throw new TextSyntaxError(nestingReason(nestingDepth), positionAt(text, parser.offset));
    }
    if (++count % lexemesPerPiece !== 0) continue;
    reader.convertFinished(parser.stack);
    if (parser.stack.some(isOvergrown)) {
      reader.take(parser.end());
      reader.finish();
      throw new TextSyntaxError("The text before this is not well-formed YAML", positionAt(text, parser.offset));
    }
    yield;
  }
  if (!reader.hasFault) reader.take(parser.end());
  return reader.finish();
}

/** Takes the parser's tokens through the search for dropped text, the library's composer and the converter. */
class Reader {
  hasFault = false;
  readonly #tokens: CST.Token[] = [];
  readonly #directives: CST.Token[] = [];
  /** The keys whose anchors were noted before their items were complete, and must not be noted again. */
  readonly #earlyKeys = new Set<CST.Token | null | undefined>();
  readonly #converter: Converter;
  readonly #search?: DroppedTextSearch;
  #documents = 0;

  constructor(
    private readonly text: string,
    options: YamlOptions,
  ) {
    this.#converter = new Converter(text, options, this.#earlyKeys);
    if (options.refusesDroppedText) this.#search = new DroppedTextSearch(text, options.secretKeys, this.#earlyKeys);
  }

  /** Only the first fault is reported, and the library would build an exception for every later one. */
  get hasSeenEnough(): boolean {
    return this.hasFault || this.#documents > 1;
  }

  take(tokens: Iterable<CST.Token>): void {
    for (const token of tokens) {
      if (this.hasFault) return;
      this.#tokens.push(token);
      this.hasFault = token.type === "error";
      if (token.type === "directive" && this.#directives.push(token) > MAX_DIRECTIVES) {
        throw this.#error(`There are more directives than the limit of ${MAX_DIRECTIVES}`, token.offset);
      }
      // Dropped text is looked for first, since it is often the cause of a syntax error that follows it.
      if (token.type === "document" && ++this.#documents === 1) this.#search?.document(token);
    }
  }

  /** Goes from the outermost open collection inwards, which is the order of the text. */
  convertFinished(stack: readonly CST.Token[]): void {
    const [document] = stack;
    if (document?.type !== "document") return;
    if (this.#documents > 0) throw this.#secondDocument(document.offset);
    let place = { anchor: anchorBefore(document), key: undefined as string | undefined };
    for (const [depth, collection] of stack.entries()) {
      if (!isCollection(collection)) continue;
      this.#converter.open(collection, place.anchor);
      const piece = cutFinished(collection);
      if (piece) {
        this.#search?.piece(collection, piece.items, place.key);
        const node = this.#composePiece([], piece);
        this.#converter.add(collection, node);
        // The composer measures the first key of what is left from here.
        collection.offset = piece.type === "flow-collection" ? node.range[1] - 2 : node.range[1];
      }
      const open: CST.CollectionItem | undefined = collection.items.at(-1);
      if (!open || !isCollection(stack[depth + 1])) return;
      const anchored = anchoredKeyOf(open);
      if (anchored && !this.#earlyKeys.has(anchored.key)) {
        this.#search?.value(anchored.props, anchored.key, { key: place.key, isInFlow: false });
        this.#earlyKeys.add(anchored.key);
        this.#converter.convert(this.#composePiece(anchored.props, anchored.key));
      }
      place = { anchor: anchorBefore(open), key: DroppedTextSearch.keyOf(open) ?? place.key };
    }
  }

  finish(): LocatedValue & { readonly spellings: MemberSpellings } {
    const root = this.#compose(this.#tokens);
    const value = this.#converter.convert(root);
    const { memberOffsets, spellings } = this.#converter;
    return { value, offset: root?.range[0] ?? 0, memberOffsets, spellings };
  }

  #composePiece(props: readonly CST.SourceToken[], value: CST.Token): ParsedNode {
    const { offset } = value;
    const start: CST.SourceToken[] = [
      { type: "doc-start", source: "---", offset, indent: 0 },
      { type: "newline", source: "\n", offset, indent: 0 },
      ...props,
    ];
    return this.#compose([...this.#directives, { type: "document", offset, start, value }]) as ParsedNode;
  }

  #compose(tokens: readonly CST.Token[]): ParsedNode | null {
    const composer = new (yaml().Composer)({
      schema: "core",
      customTags: (tags) => [...tags.filter((tag) => !isNumberTag(tag)), ...NUMBER_TAGS],
      resolveKnownTags: false,
      merge: true,
      // The library compares every pair of keys; `Converter` finds repeats in linear time.
      uniqueKeys: false,
      // By these `Converter` knows the rest of a collection that it has begun.
      keepSourceTokens: true,
    });
    keepFirstErrorOnly(composer);
    const [tree, second] = composer.compose(tokens, true, this.text.length);
    const fault = tree?.errors[0] ?? tree?.warnings[0];
    if (fault) throw this.#error(fault.message, fault.pos[0]);
    if (second) throw this.#secondDocument(second.range[0]);
    return tree?.contents ?? null;
  }

  #secondDocument(offset: number): TextSyntaxError {
    return this.#error("The text holds more than one YAML document", offset);
  }

  #error(reason: string, offset: number): TextSyntaxError {
    return new TextSyntaxError(reason, positionAt(this.text, offset));
  }
}

type OnError = (source: unknown, code: string, message: string, isWarning?: boolean) => void;

/** The library builds an exception for each error, and one quoted text can hold a million. It has no option for this. */
function keepFirstErrorOnly(composer: object): void {
  const open = composer as { onError: OnError };
  const report = open.onError;
  let hasFailed = false;
  open.onError = (source, code, message, isWarning) => {
    if (!hasFailed) report(source, code, message, isWarning);
    hasFailed ||= !isWarning;
  };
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
