/**
 * Finds text that YAML takes for syntax and leaves out of a value, as it does the `!` of `condition: ! context.blocked`.
 * Such a document is well-formed, and would otherwise be read as something that its author did not write.
 */
import type { CST } from "yaml";
import { misplacedSpaceIn } from "./pasted.js";
import { positionAt, quoted, TextSyntaxError } from "./syntax-error.js";
import type { Collection } from "./yaml-pieces.js";

/** These state a type on purpose, and no expression starts with one. */
const TYPE_TAG = /^!!(?:str|int|float|bool|null|map|seq)$/;
/** A comment that starts like `#12`, one space after a value, reads as well as the rest of that value. */
const GLUED_COMMENT = /^ #+[^\s#]/;

/** Where a value stands. */
interface Slot {
  /** The key of the nearest map around it. */
  readonly key?: string;
  /** Whether it is between braces or brackets, where a comma ends it. */
  readonly isInFlow: boolean;
}

/** Its methods throw `TextSyntaxError`, with a message that quotes no value of the keys in `secretKeys`. */
export class DroppedTextSearch {
  /** The maps that have had a merge key. */
  readonly #merging = new WeakSet<Collection>();
  readonly #anchors = new Set<string>();
  /** By name, the anchors of scalars that no alias has used so far. */
  readonly #unused = new Map<string, { readonly offset: number; readonly slot: Slot }>();

  constructor(
    private readonly text: string,
    private readonly secretKeys: readonly string[],
    private readonly earlyKeys: ReadonlySet<unknown>,
  ) {}

  static keyOf({ key }: CST.CollectionItem): string | undefined {
    return key && "source" in key ? key.source.replace(/^["']|["']$/g, "") : undefined;
  }

  /** For the items that are cut from a collection before it is complete. `key` is that of the nearest map around it. */
  piece(collection: Collection, items: readonly CST.CollectionItem[], key: string | undefined): void {
    const isInBraces = collection.type === "flow-collection" && collection.start.source === "{";
    this.#items(collection, items, { key, isInFlow: false }, isInBraces);
  }

  /** For all that is left, once the document is complete. */
  document({ start, value }: CST.Document): void {
    this.value(start, value, { isInFlow: false });
    for (const { offset, slot } of this.#unused.values()) {
      const cause = "YAML takes a & at the start of a value for an anchor, and drops it. No alias uses this one";
      throw this.#error(cause, offset, slot);
    }
  }

  /** `before` holds the indicators, tags and anchors that lead up to the value. */
  value(before: readonly CST.SourceToken[], token: CST.Token | null | undefined, slot: Slot): void {
    const isCollection = token && "items" in token;
    for (const { type, source, offset } of before) {
      if (type === "tag" && !TYPE_TAG.test(source)) {
        throw this.#error("YAML takes a ! at the start of a value for a tag, and drops it", offset, slot);
      }
      if (type === "anchor") {
        this.#anchors.add(source.slice(1));
        if (!isCollection) this.#unused.set(source.slice(1), { offset, slot });
      }
      const opensValue = type === "map-value-ind" || type === "seq-item-ind";
      if (opensValue && !token) this.#comment(offset + 2, "", offset + 1, slot);
    }
    if (isCollection) this.#collection(token, slot);
    else if (token?.type === "alias") this.#alias(token, slot);
    else if (token?.type === "scalar")
      this.#comment(token.offset, token.source, token.offset + token.source.length, slot);
  }

  #collection(collection: Collection, outer: Slot): void {
    const isInFlow = collection.type === "flow-collection";
    const isInBraces = isInFlow && collection.start.source === "{" && collection.end[0]?.source === "}";
    this.#items(collection, collection.items, outer, isInBraces);
  }

  #items(collection: Collection, items: readonly CST.CollectionItem[], outer: Slot, isInBraces: boolean): void {
    const isInFlow = collection.type === "flow-collection";
    let previous: { readonly value?: CST.Token; readonly slot: Slot } | undefined;
    for (const item of items) {
      const { start, key, sep, value } = item;
      const slot = { key: DroppedTextSearch.keyOf(item) ?? outer.key, isInFlow };
      const lone = sep?.some(({ type }) => type === "map-value-ind") ? undefined : (key ?? value);
      // A no-break space after a colon also leaves a key alone, and has a message of its own.
      if (isInBraces && lone?.type === "scalar" && misplacedSpaceIn(lone.source) === undefined) {
        throw this.#loneKey(lone, previous?.value, previous?.slot ?? slot);
      }
      if (key?.type === "scalar" && key.source === "<<") {
        const reason = "The merge key << is repeated. Write it once, with a list such as <<: [*first, *second]";
        if (this.#merging.has(collection)) throw new TextSyntaxError(reason, positionAt(this.text, key.offset));
        this.#merging.add(collection);
      }
      if (sep && !this.earlyKeys.has(key)) this.value(start, key, { key: outer.key, isInFlow });
      this.value(sep ?? start, value, slot);
      previous = { value, slot };
    }
  }

  /** `{ note: Rent, March }` and `{ lovelace: 2,500 }` each hold a shortened value, and a key that has none. */
  #loneKey(key: CST.FlowScalar, valueBefore: CST.Token | undefined, slot: Slot): TextSyntaxError {
    const end = key.offset + key.source.length;
    if (valueBefore?.type === "scalar" && !key.source.includes(":")) {
      return this.#error(
        "Between braces a comma ends the value, and YAML takes the rest for a key",
        valueBefore.offset,
        slot,
        end,
      );
    }
    const reason =
      "Between braces each key needs a colon, a space and a value. If the braces are text, put them in quotes";
    return new TextSyntaxError(reason, positionAt(this.text, key.offset));
  }

  #alias({ source, offset }: CST.FlowScalar, slot: Slot): void {
    this.#unused.delete(source.slice(1));
    if (this.#anchors.has(source.slice(1))) return;
    throw this.#error(
      "YAML takes a * at the start of a value for an alias, but no anchor before it has that name",
      offset,
      slot,
    );
  }

  /** Judges the comment, if there is one, that follows the plain value `source` at `end`. */
  #comment(start: number, source: string, end: number, slot: Slot): void {
    const comment = matchAt(/[ \t]+#.*/y, this.text, end);
    // A number or a flag is whole as it stands, so what follows it is a remark.
    if (comment === "" || /^(?:[-+]?[\d.]+|true|false)$/.test(source)) return;
    const quote = openQuoteIn(source);
    const closesQuote = quote !== undefined && comment.includes(quote);
    if (!closesQuote && !GLUED_COMMENT.test(comment)) return;
    const advice = closesQuote ? "" : ". If it is a comment, put a space after the #";
    const cause = `YAML takes a # after a space for a comment, and drops the rest of the line${advice}`;
    throw this.#error(cause, start, slot, end + comment.indexOf("#") + 1);
  }

  /** The value that was meant starts at `start`, and goes on from `from` to where YAML would next end one. */
  #error(cause: string, start: number, { key = "", isInFlow }: Slot, from = start): TextSyntaxError {
    const rest = matchAt(isInFlow ? /[^,\]}\r\n]*/y : /.*/y, this.text, from).split(/\s#\s/)[0] ?? "";
    const meant = this.secretKeys.includes(key) ? "…" : (this.text.slice(start, from) + rest).trim();
    return new TextSyntaxError(`${cause}. To keep the text, write ${quoted(meant)}`, positionAt(this.text, start));
  }
}

function matchAt(sticky: RegExp, text: string, offset: number): string {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0] ?? "";
}

/** The quote of a string that an expression leaves open. An apostrophe within a word, as in `Bob's`, opens none. */
function openQuoteIn(source: string): string | undefined {
  let open: string | undefined;
  for (const { 0: mark, index } of source.matchAll(/\\.|['"]/g)) {
    if (mark === open) open = undefined;
    else if (mark.length === 1 && !/[\p{L}\d]/u.test(source[index - 1] ?? "")) open ??= mark;
  }
  return open;
}
