/** What is allowed in a list, but may not be what its writer meant. */
import { contentOf, normalize } from "../../payout/item.js";
import type { List, Row } from "./list.js";

const MAX_ROWS_NAMED = 10;
/** The character after the separator spells an address's type. These four are paid to a script. */
const SCRIPT_ADDRESS = /^addr(?:_test)?1[zx2w]/i;

export function remarksOn({ rows, otherColumns }: List): string[] {
  const seen = new Set<string>();
  const repeats = rows.filter((row) => seen.size === seen.add(contentOf(normalize(row))).size);
  const scripts = rows.filter(({ address }) => SCRIPT_ADDRESS.test(address));
  return [
    otherColumns.length > 0 && `Not read: the columns ${otherColumns.join(", ")}`,
    repeats.length > 0 && `Counted once, as the same as an earlier row: ${named(repeats)}. To pay again, change the id`,
    scripts.length > 0 &&
      `Paid to a script with no datum, which a multisig wallet can spend but many contracts never can: ${named(scripts)}`,
  ].filter((remark) => remark !== false);
}

function named(rows: readonly Row[]): string {
  const numbers = rows.slice(0, MAX_ROWS_NAMED).map(({ row }) => row);
  const more = rows.length - numbers.length;
  return `${rows.length === 1 ? "row" : "rows"} ${numbers.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
