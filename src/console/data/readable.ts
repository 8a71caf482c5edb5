/** Makes users' text read as what it says. */
import { ada, digits } from "./format.js";

/** Characters that reorder or hide what is around them. The two joiners stay, since some scripts and emoji need them. */
const CONTROLS = /[\p{Bidi_Control}\u200b\u2060-\u2064\ufeff]|[^\P{Cc}\t\n\r]/gu;

/**
 * A number by itself, and perhaps its unit. The tail of a longer number, as in `1.500.000` or `25 157 000`, is no match:
 * restating that would show a wrong amount.
 */
const QUANTITY =
  /(?<=(?:^|[\s(["“:=])[-+]?)(?<!\d[^\S\n](?=\d{3}(?!\d)))(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?(?:E\d{1,2})?)(?:[^\S\n]?(lovelaces?)\b|(?![\w-]|[.,]\d))/gi;

export function escaped(text: string): string {
  const codeOf = (control: string): string => control.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(CONTROLS, (control) => `⟨U+${codeOf(control)}⟩`);
}

/** Gives lovelace in ada, and writes out a float such as `2.5E7`. Any other number may be an id, and is left alone. */
export function withPlainAmounts(text: string): string {
  return text.replace(QUANTITY, (written, number: string, unit: string | undefined, at: number) => {
    const before = text.slice(Math.max(0, at - 2), at);
    // Next to a control, nobody can say which digits were meant.
    if (escaped(before) !== before) return written;
    // Where a point separates thousands, `1.500` is 1,500.
    if (/^\d+\.\d{3}$/.test(number)) return written;
    if (!unit && !/\.\d+E/i.test(number)) return written;
    const [whole, fraction] = partsOf(number);
    if (unit && !fraction) return ada(whole);
    return `${digits(whole)}${fraction && `.${fraction}`}${unit ? ` ${unit}` : ""}`;
  });
}

/** The same for a value with a name, which may be what gives its unit. */
export function namedValue(name: string, text: string): string {
  const isLovelace = /lovelaces?$/i.test(name) && !/per.?lovelace/i.test(name) && /^-?\d[\d.E]*$/i.test(text);
  return withPlainAmounts(isLovelace ? `${text} lovelace` : text);
}

/** It moves the point in the text, because a float would round. */
function partsOf(number: string): [whole: bigint, fraction: string] {
  const [mantissa = "", exponent = "0"] = number.replaceAll(",", "").split(/E/i);
  const [whole = "", fraction = ""] = mantissa.split(".");
  const shift = Number(exponent);
  const padded = fraction.padEnd(shift, "0");
  return [BigInt(whole + padded.slice(0, shift)), padded.slice(shift).replace(/0+$/, "")];
}
