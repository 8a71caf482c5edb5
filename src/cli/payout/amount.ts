/** Reads an amount from a spreadsheet's cell. Where the cell could mean two things, it says so and does not guess. */

const EXPONENT = /^[+-]?[\d.,]+e[+-]?\d+$/i;
/** With one comma or point, `1,500` is fifteen hundred in one country and one and a half in the next. */
const AMBIGUOUS = /^\+?[1-9]\d{0,2}(?<mark>[.,])\d{3}$/;
/** Digits, plain or in groups of three, and then perhaps a fraction. */
const NUMBER =
  /^\+?(?<digits>\d+|[1-9]\d{0,2}(?<gap>[.,'’\s])\d{3}(?:\k<gap>\d{3})*|(?=[.,]))(?:(?<point>[.,])(?<fraction>\d+))?$/;
/** Spreadsheets keep 15 digits, and write zeros for the rest. */
const CUT_OFF = /^\d{12,14}[1-9]0+$/;
const ADA_SIGN = /^(?:₳|ada)\s*|\s*(?:₳|ada)$/i;
const SPREADSHEET_DIGITS = 15;
const MAX_CHARACTERS = 40;
const ADA_DECIMALS = 6;

interface Parts {
  readonly whole: string;
  readonly point?: string;
  readonly fraction: string;
}

/** Gives a whole number, such as lovelace or a count of tokens, or a phrase that says what is wrong with the cell. */
export function readAmount(cell: string): bigint | string {
  if (AMBIGUOUS.test(cell)) return "is ambiguous: the mark may separate thousands or decimals. Write digits only";
  const notWhole = "is not a whole number of 0 or more. Write digits only; 1 ada is 1000000 lovelace";
  const parts = partsOf(cell) ?? notWhole;
  if (typeof parts === "string") return parts;
  if (/[1-9]/.test(parts.fraction)) return notWhole;
  if (parts.whole.length > SPREADSHEET_DIGITS && CUT_OFF.test(parts.whole)) {
    return `looks rounded to the ${SPREADSHEET_DIGITS} digits that a spreadsheet keeps. If it is exact, split it over two rows`;
  }
  return BigInt(parts.whole);
}

/** Gives the lovelace in a number of ada, or a phrase as `readAmount` does. `decimalMark` is that of the cell's column. */
export function readAda(cell: string, decimalMark?: string): bigint | string {
  const number = cell.replace(ADA_SIGN, "");
  const mark = AMBIGUOUS.exec(number)?.groups?.mark;
  if (mark !== undefined && mark !== decimalMark) {
    return `is ambiguous: the mark may separate thousands or decimals. Write ${number.replace(mark, "")} or ${number}0`;
  }
  const parts = partsOf(number) ?? "is not a number of ada of 0 or more, such as 12.5";
  if (typeof parts === "string") return parts;
  if (/[1-9]/.test(parts.fraction.slice(ADA_DECIMALS))) return `has more than ada's ${ADA_DECIMALS} decimals. Round it`;
  return BigInt(parts.whole + parts.fraction.slice(0, ADA_DECIMALS).padEnd(ADA_DECIMALS, "0"));
}

/** The mark before the decimals in a column of ada, if cells such as `2.5` show it and none disagrees. */
export function decimalMarkOf(cells: readonly string[]): string | undefined {
  const marks = new Set<string>();
  for (const cell of cells) {
    const number = cell.replace(ADA_SIGN, "");
    const parts = AMBIGUOUS.test(number) ? undefined : partsOf(number);
    if (typeof parts === "object" && parts.point) marks.add(parts.point);
  }
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Gives nothing for a cell that is no number, and a phrase for a number that cannot be trusted. */
function partsOf(cell: string): Parts | string | undefined {
  if (cell.length > MAX_CHARACTERS) return "is too long for an amount";
  if (EXPONENT.test(cell))
    return "is in scientific notation, so digits may be lost. Format the column as text, and write it in full";
  const { digits, gap, point, fraction = "" } = NUMBER.exec(cell)?.groups ?? {};
  if (digits === undefined || (gap !== undefined && gap === point)) return undefined;
  return { whole: digits.replace(/\D/g, ""), point, fraction };
}
