/** Cuts finished parts out of the YAML parser's tokens while it is still at work, so that it never holds many. */
import type { CST } from "yaml";
import { yaml } from "../libraries.js";

export type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

/** Blank lines and comments in a row that the parser is shown, besides the last. */
const KEPT_BLANK_LINES = 8;
/** Far more than the indicators, anchors, tags and blank lines that well-formed text has between two values. */
const MAX_LOOSE_TOKENS = 1_000;

const BLANK_TYPES: readonly (string | null)[] = ["space", "comment", "newline"];

/** The library's lexemes. A number stands for that many characters of blank lines and comments, which mean nothing. */
export function* lexemesOf(text: string): Generator<string | number> {
  const { CST, Lexer } = yaml();
  let blankLines = 0;
  let held: string[] = [];
  let heldLine = 0;
  let isScalar = false;
  for (const lexeme of new Lexer().lex(text)) {
    // After its marker comes a scalar's text, whatever that looks like.
    const type: string | null = isScalar ? null : CST.tokenType(lexeme);
    isScalar = type === "scalar";
    if (!BLANK_TYPES.includes(type)) {
      if (held.length > 0) yield* held;
      if (blankLines > 0) [blankLines, held, heldLine] = [0, [], 0];
      yield lexeme;
    } else if (blankLines < KEPT_BLANK_LINES) {
      if (type === "newline") blankLines++;
      yield lexeme;
    } else {
      held.push(lexeme);
      if (type !== "newline") continue;
      yield held.splice(0, heldLine).join("").length;
      heldLine = held.length;
    }
  }
  yield* held;
}

export function isCollection(token: CST.Token | undefined): token is Collection {
  return token !== undefined && "items" in token;
}

/** Removes the items that the parser will not look at again, and gives them as a collection of their own. */
export function cutFinished(collection: Collection): Collection | undefined {
  const items: CST.CollectionItem[] = collection.items;
  if (collection.type !== "flow-collection") {
    // An item that has only comments so far may yet be joined to the one before it.
    const begun = items.findLastIndex(({ start, sep, value }) => sep || value || !start.every(isBlank));
    return begun > 0 ? ({ ...collection, items: items.splice(0, begun) } as Collection) : undefined;
  }
  const begun = items.findLastIndex(({ start }) => start.find((token) => !isBlank(token))?.type === "comma");
  const next = items[begun]?.start;
  if (begun < 1 || !next) return undefined;
  // The comma goes with the piece, so that both halves are well-formed exactly if the whole is.
  const comma = next.splice(0, next.findIndex(({ type }) => type === "comma") + 1);
  const isList = collection.start.source === "[";
  const finished = items.splice(0, begun).map((item) => (isList ? asListItem(item) : item));
  const offset = (comma.at(-1)?.offset ?? 0) + 1;
  const end = {
    type: isList ? "flow-seq-end" : "flow-map-end",
    source: isList ? "]" : "}",
    offset,
    indent: 0,
  } as const;
  return { ...collection, items: [...finished, { start: comma }], end: [end] };
}

/** The parser holds each item between brackets as a key, and only at the closing bracket sees that it is a value. */
function asListItem(item: CST.CollectionItem): CST.CollectionItem {
  const { start, key, sep, value } = item;
  const isPair = [...start, ...(sep ?? [])].some(({ type }) => type === "explicit-key-ind" || type === "map-value-ind");
  if (isPair || value || !sep || !key) return item;
  return { start, value: Object.assign(key, { end: [...(("end" in key && key.end) || []), ...sep] }) };
}

/** The item's key with its anchor and tag, if it has an anchor. An alias inside a value that is still open may use it. */
export function anchoredKeyOf(item: CST.CollectionItem): { props: CST.SourceToken[]; key: CST.Token } | undefined {
  const { start, sep: [colon] = [] } = item;
  if (!colon || !start.some(({ type }) => type === "anchor")) return undefined;
  // An empty key has no token by which it could be known again.
  item.key ??= { type: "scalar", source: "", offset: colon.offset, indent: colon.indent };
  if (isCollection(item.key)) return undefined;
  return { props: start.slice(start.findIndex(({ type }) => type === "anchor" || type === "tag")), key: item.key };
}

/** The name of the anchor on the value that comes next. */
export function anchorBefore({ start, sep }: CST.CollectionItem): string | undefined {
  return (sep ?? start).find(({ type }) => type === "anchor")?.source.slice(1);
}

/** Whether the parser is piling up tokens that cannot be cut, as only malformed text makes it do. */
export function isOvergrown(token: CST.Token): boolean {
  const last: CST.CollectionItem | undefined = isCollection(token) ? token.items.at(-1) : undefined;
  const lists = [...Object.values(token), last?.start, last?.sep];
  return lists.some((list) => Array.isArray(list) && list.length > MAX_LOOSE_TOKENS);
}

function isBlank({ type }: CST.SourceToken): boolean {
  return BLANK_TYPES.includes(type);
}
