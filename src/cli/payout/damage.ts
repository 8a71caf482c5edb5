/** Finds rows whose cells are not those that their writer meant, because a comma or a quotation mark went astray. */
import { plainName } from "./columns.js";
import type { Layout } from "./layout.js";
import type { Cells } from "./records.js";

const SPLIT_THOUSANDS = /^[1-9]\d{0,2},\d{3}(?:\.\d+)?$/;
/** Ada may be cut at a decimal comma too. */
const SPLIT_ADA = /^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+(?:\.\d+)?$/;
const FREE_TEXT = /\b(?:name|notes?|memo|comments?|description|remarks?)\b/;
/** A quotation mark that opens a cell takes in every line up to the next one. */
const SWALLOWED_ROW = /[\r\n][^\r\n]*addr(?:_test)?1/i;

/** Gives a function that says what is wrong with one of these records, if anything is. */
export function damageFinder(layout: Layout, records: readonly Cells[]): (record: Cells) => string | undefined {
  const { names, at, sumUnit, delimiter } = layout;
  const advice = "An amount with a comma in it, such as 1,500, is ambiguous: write it with no comma";
  const next = at.sum + 1;
  const isBesideNumbers =
    !FREE_TEXT.test(plainName(names[next] ?? "")) && records.every((record) => /^\d/.test(record[next] ?? ""));

  /**
   * The rest of a cut amount may fall into the next column. A few lovelace are no real amount, so that is suspect by
   * itself. A few ada are suspect unless the next column is one of numbers, and a few tokens only with a surplus cell.
   */
  function cutColumn(record: Cells): number | undefined {
    const hasSurplus = record.length > names.length;
    const isCut = (column: number, pattern: RegExp): boolean =>
      column >= 0 && pattern.test(record.slice(column, column + 2).join());
    const isSumCut =
      sumUnit === "lovelace"
        ? isCut(at.sum, SPLIT_THOUSANDS)
        : (hasSurplus || !(isBesideNumbers || next === at.id)) && isCut(at.sum, SPLIT_ADA);
    if (isSumCut) return at.sum;
    return hasSurplus && isCut(at.quantity, SPLIT_THOUSANDS) ? at.quantity : undefined;
  }

  return (record) => {
    if (record.slice(names.length).some(Boolean))
      return `The row has ${record.length} cells and the list ${names.length} columns. ${advice}`;
    const cut = delimiter === "," ? cutColumn(record) : undefined;
    if (cut !== undefined) {
      const seen = `${names[cut]} seems to be cut in two, at "${record.slice(cut, cut + 2).join()}"`;
      return `${seen}. ${advice}${cut === at.sum && sumUnit === "ada" ? `. If it is whole, write ${record[cut]}.0` : ""}`;
    }
    if (record.some((cell) => SWALLOWED_ROW.test(cell)))
      return 'A cell runs on into a line with an address. If that is another payment, remove the stray " before it';
    return undefined;
  };
}
