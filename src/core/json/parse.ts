import { LIMITS } from "../limits.js";
import { KEPT_FROM_LENGTH, keepText } from "./kept-text.js";
import type { LocatedValue, MemberOffsets } from "./offsets.js";
import { JSON_COMMENT_REASON, nestingReason, positionAt, TextSyntaxError } from "./syntax-error.js";
import { EMPTY_OBJECT, type Json } from "./value.js";

/** Parses strict JSON exactly. Throws `TextSyntaxError`, also for a repeated key, whose meaning would be a guess. */
export function parseJson(
  text: string,
  maxDepth: number = LIMITS.nestingDepth,
  maxNumberLength: number = LIMITS.numberLength,
): Json {
  return new Parser(text, maxDepth, maxNumberLength).document();
}

/** Parses as `parseJson` does, and also notes where everything was written. */
export function parseLocatedJson(text: string, maxDepth: number): LocatedValue {
  const memberOffsets: MemberOffsets = new Map();
  return {
    value: new Parser(text, maxDepth, LIMITS.numberLength, memberOffsets).document(),
    offset: text.search(/\S/),
    memberOffsets,
  };
}

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const DIGITS = Array.from({ length: 10 }, (_, digit) => BigInt(digit));
/** A `number` holds any integer of so many digits exactly. */
const SAFE_DIGITS = 15;
const COMMENT_MARKS = ["//", "/*", "#"];
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const ZERO = 0x30;
const FIRST_SURROGATE = 0xd800;

class Parser {
  #offset = 0;
  /** Where the text last may have differed from what `writeJson` gives: in white space, an escape or a number's form. */
  #lastDeparture = -1;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
    private readonly maxNumberLength: number,
    private readonly memberOffsets?: MemberOffsets,
  ) {}

  document(): Json {
    const value = this.#value(1);
    if (this.#peek() !== undefined) throw this.#unexpected("the end of the text");
    return value;
  }

  #value(depth: number): Json {
    switch (this.#peek()) {
      case '"':
        return this.#string();
      case "{":
        return this.#object(depth);
      case "[":
        return this.#array(depth);
      case "t":
        return this.#word("true", true);
      case "f":
        return this.#word("false", false);
      case "n":
        return this.#word("null", null);
      default:
        return this.#plainInteger() ?? this.#number();
    }
  }

  #object(depth: number): Json {
    const start = this.#offset;
    this.#open(depth);
    if (this.#take("}")) return EMPTY_OBJECT;
    const object = new Map<string, Json>();
    const offsets = this.memberOffsets && new Map<string, number>();
    if (offsets) this.memberOffsets?.set(object, offsets);
    do {
      if (this.#peek() !== '"') throw this.#unexpected("a key in double quotes");
      const keyOffset = this.#offset;
      const key = this.#string();
      if (object.has(key)) throw this.#error(`The key ${JSON.stringify(key)} is repeated`, keyOffset);
      if (!this.#take(":")) throw this.#unexpected('":"');
      offsets?.set(key, keyOffset);
      object.set(key, this.#value(depth + 1));
    } while (this.#take(","));
    if (!this.#take("}")) throw this.#unexpected('"," or "}"');
    if (this.#lastDeparture < start && this.#offset - start >= KEPT_FROM_LENGTH) {
      keepText(object, this.text.slice(start, this.#offset));
    }
    return object;
  }

  #array(depth: number): Json {
    const start = this.#offset;
    this.#open(depth);
    const array: Json[] = [];
    if (this.#take("]")) return array;
    const offsets: number[] | undefined = this.memberOffsets && [];
    if (offsets) this.memberOffsets?.set(array, offsets);
    do {
      this.#peek();
      offsets?.push(this.#offset);
      array.push(this.#value(depth + 1));
    } while (this.#take(","));
    if (!this.#take("]")) throw this.#unexpected('"," or "]"');
    if (this.#lastDeparture < start && this.#offset - start >= KEPT_FROM_LENGTH) {
      keepText(array, this.text.slice(start, this.#offset));
    }
    return array;
  }

  #open(depth: number): void {
    if (depth > this.maxDepth) throw this.#error(nestingReason(this.maxDepth));
    this.#offset++;
  }

  #string(): string {
    const { text } = this;
    const start = this.#offset;
    let escaped = false;
    let end = start + 1;
    for (let code = text.charCodeAt(end); code !== QUOTE; code = text.charCodeAt(++end)) {
      if (end >= text.length) throw this.#error("A string is not closed");
      if (code < SPACE) throw this.#error("A string holds a line break or another control character", end);
      if (code >= FIRST_SURROGATE) this.#lastDeparture = end;
      if (code === BACKSLASH) {
        escaped = true;
        end++;
      }
    }
    this.#offset = end + 1;
    if (!escaped) return text.slice(start + 1, end);
    this.#lastDeparture = start;
    try {
      return JSON.parse(text.slice(start, end + 1));
    } catch {
      throw this.#error("A string holds an invalid escape", start);
    }
  }

  /** Two million of these fit in a context, and the general way would take most of a second over them. */
  #plainInteger(): bigint | undefined {
    const { text } = this;
    let [end, value] = [this.#offset, 0];
    for (let digit = text.charCodeAt(end) - ZERO; digit >= 0 && digit <= 9; digit = text.charCodeAt(++end) - ZERO)
      value = 10 * value + digit;
    const length = end - this.#offset;
    const isWhole = text[end] === "," || text[end] === "}";
    if (!isWhole || length === 0 || length > SAFE_DIGITS || (length > 1 && text[this.#offset] === "0"))
      return undefined;
    this.#offset = end;
    return DIGITS[value] ?? BigInt(value);
  }

  #number(): Json {
    NUMBER.lastIndex = this.#offset;
    const match = NUMBER.exec(this.text);
    if (!match) throw this.#unexpected("a value");
    const [written, fraction, exponent] = match;
    if (written.length > this.maxNumberLength) {
      throw this.#error(`A number is longer than the limit of ${this.maxNumberLength} characters`);
    }
    const value = fraction || exponent ? Number(written) : BigInt(written);
    if (typeof value === "number" && !Number.isFinite(value)) throw this.#error(`The number ${written} is too large`);
    if (typeof value === "number" || written === "-0") this.#lastDeparture = this.#offset;
    this.#offset += written.length;
    return value;
  }

  #word(word: string, value: Json): Json {
    if (!this.text.startsWith(word, this.#offset)) throw this.#unexpected("a value");
    this.#offset += word.length;
    return value;
  }

  #take(character: string): boolean {
    const found = this.#peek() === character;
    if (found) this.#offset++;
    return found;
  }

  /** Moves past white space. */
  #peek(): string | undefined {
    let next = this.text[this.#offset];
    while (next === " " || next === "\n" || next === "\r" || next === "\t") {
      this.#lastDeparture = this.#offset;
      next = this.text[++this.#offset];
    }
    return next;
  }

  #unexpected(expected: string): TextSyntaxError {
    const found = this.text[this.#offset];
    if (COMMENT_MARKS.some((mark) => this.text.startsWith(mark, this.#offset))) {
      return this.#error(JSON_COMMENT_REASON);
    }
    if ((found === "}" || found === "]") && this.text.slice(0, this.#offset).trimEnd().endsWith(",")) {
      return this.#error(`JSON allows no comma before a closing ${found}. Remove it`);
    }
    return this.#error(`Expected ${expected} but ${found ? `found ${JSON.stringify(found)}` : "the text ended"}`);
  }

  #error(reason: string, offset = this.#offset): TextSyntaxError {
    return new TextSyntaxError(reason, positionAt(this.text, offset));
  }
}
