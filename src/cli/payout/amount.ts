/** Reads a whole number from a spreadsheet's cell. Where the cell could mean two things, it says so and does not guess. */

const EXPONENT = /^[+-]?[\d.,]+e[+-]?\d+$/i;
/** With one comma or point, `1,500` is fifteen hundred in one country and one and a half in the next. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
/** Digits, plain or in groups of three, and then perhaps a fraction that is zero. */
const WHOLE = /^\+?(?<digits>\d+|[1-9]\d{0,2}(?<gap>[.,'’\s])\d{3}(?:\k<gap>\d{3})*)(?:(?<point>[.,])0+)?$/;
/** Spreadsheets keep 15 digits, and write zeros for the rest. */
const CUT_OFF = /^\d{12,14}[1-9]0+$/;
const SPREADSHEET_DIGITS = 15;
const MAX_CHARACTERS = 40;

/** Gives the number, or a phrase that says what is wrong with the cell. */
export function readAmount(cell: string): bigint | string {
  if (cell.length > MAX_CHARACTERS) return "is too long for an amount";
  if (EXPONENT.test(cell))
    return "is in scientific notation, so digits may be lost. Format the column as text, and write it in full";
  if (AMBIGUOUS.test(cell)) return "is ambiguous: the mark may separate thousands or decimals. Write digits only";
  const { digits, gap, point } = WHOLE.exec(cell)?.groups ?? {};
  if (digits === undefined || (gap !== undefined && gap === point)) {
    return "is not a whole number of 0 or more. Write digits only; 1 ada is 1000000 lovelace";
  }
  const plain = digits.replace(/\D/g, "");
  if (plain.length > SPREADSHEET_DIGITS && CUT_OFF.test(plain)) {
    return `looks rounded to the ${SPREADSHEET_DIGITS} digits that a spreadsheet keeps. If it is exact, split it over two rows`;
  }
  return BigInt(plain);
}
