/** Reads a list of payments from CSV, as spreadsheets save it. */
import { CsvError, parse } from "csv-parse/sync";
import { type Amount, LOVELACE } from "../../core/chain/values.js";
import { Refusal } from "../../core/errors.js";
import type { Item } from "../../payout/item.js";
import { readAmount } from "./amount.js";

const COLUMNS = ["id", "address", "lovelace", "unit", "quantity"] as const;
const REQUIRED = COLUMNS.slice(0, 3);
const DELIMITERS = [",", ";", "\t"];
/** How far down the header may be. */
const HEADER_ROWS = 50;
const SPLIT_AMOUNT = /^[1-9]\d{0,2},\d{3}(?:\.\d+)?$/;
/** A quotation mark that opens a cell takes in every line up to the next one. */
const SWALLOWED_ROW = /[\r\n][^\r\n]*addr(?:_test)?1/;

type Cells = Record<(typeof COLUMNS)[number], string>;

/** Rows are numbered as a spreadsheet shows them: from 1, with the header and empty rows counted. */
export interface Row extends Item {
  readonly row: number;
}

export interface RowProblem {
  readonly row: number;
  readonly code: string;
  readonly message: string;
}

export interface List {
  readonly rows: readonly Row[];
  readonly problems: readonly RowProblem[];
  /** Columns such as a name or a note, which pay nothing. */
  readonly otherColumns: readonly string[];
}

export function readList(text: string): List {
  const { delimiter, headerRow, names } = findHeader(text);
  const rows: Row[] = [];
  const problems: RowProblem[] = [];
  for (const [index, record] of recordsOf(text, delimiter).entries()) {
    const row = index + 1;
    if (row <= headerRow || record.every((cell) => cell === "")) continue;
    const item = damageIn(names, record, delimiter) ?? itemOf(names, record);
    if (typeof item === "string") problems.push({ row, code: "PAYOUT_ROW_INVALID", message: item });
    else rows.push({ ...item, row });
  }
  if (rows.length + problems.length === 0) throw invalid(`There are no rows below the header, in row ${headerRow}`);
  return { rows, problems, otherColumns: names.filter((name) => name && !COLUMNS.some((known) => known === name)) };
}

function findHeader(text: string): { delimiter: string; headerRow: number; names: string[] } {
  for (const delimiter of DELIMITERS) {
    const records = recordsOf(text, delimiter, HEADER_ROWS).map((record) => record.map((cell) => cell.toLowerCase()));
    const names = records.find((record) => REQUIRED.every((name) => record.includes(name)));
    if (!names) continue;
    const headerRow = records.indexOf(names) + 1;
    const repeated = COLUMNS.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
    if (repeated) throw invalid(`The header, in row ${headerRow}, has the column ${repeated} twice`);
    // A payment in a row above the header would pass for a title.
    const stray = records.slice(0, headerRow).findIndex((record) => record.some((cell) => /^addr(_test)?1/.test(cell)));
    if (stray >= 0)
      throw invalid(`Row ${stray + 1} has an address, but is above the header. Move the header to the top`);
    return { delimiter, headerRow, names };
  }
  throw invalid(`No row names the columns ${REQUIRED.join(", ")}. Add that header; unit and quantity are optional`);
}

/** With `to`, it only looks for the header, perhaps with the wrong delimiter, and so passes over what it cannot read. */
function recordsOf(text: string, delimiter: string, to?: number): string[][] {
  const leniency = { relax_column_count: true, relax_quotes: true, skip_records_with_error: to !== undefined };
  try {
    const records = parse(text, { delimiter, to, bom: true, record_delimiter: ["\r\n", "\n", "\r"], ...leniency });
    return records.map((record) => record.map((cell) => cell.trim()));
  } catch (error) {
    throw error instanceof CsvError ? invalid(`The file is not CSV: ${error.message}`) : error;
  }
}

/** Says so if the row's cells are not those that its writer meant. */
function damageIn(names: readonly string[], record: readonly string[], delimiter: string): string | undefined {
  const advice = "An amount with a comma in it, such as 1,500, is ambiguous: write digits only";
  if (record.slice(names.length).some(Boolean)) {
    return `The row has ${record.length} cells and the header ${names.length}. ${advice}`;
  }
  // The rest of such an amount may also fall into the next column. A few tokens are an ordinary amount, unlike a few
  // lovelace, so for them it takes a surplus cell as well.
  for (const column of record.length > names.length ? ["lovelace", "quantity"] : ["lovelace"]) {
    const at = names.indexOf(column);
    const pair = at < 0 ? "" : record.slice(at, at + 2).join();
    if (delimiter === "," && SPLIT_AMOUNT.test(pair))
      return `${column} seems to be cut in two, at "${pair}". ${advice}`;
  }
  if (record.some((cell) => SWALLOWED_ROW.test(cell))) {
    return 'A cell runs on into a line with an address. If that is another payment, remove the stray " before it';
  }
  return undefined;
}

/** Gives the item, or says what is wrong with the row. */
function itemOf(names: readonly string[], record: readonly string[]): Item | string {
  const cells = Object.fromEntries(COLUMNS.map((name) => [name, record[names.indexOf(name)] ?? ""])) as Cells;
  const { id, address, unit } = cells;
  if (address === "") return "address is empty. If the row is no payment, such as a total, remove it";
  if ((unit === "") !== (cells.quantity === "")) return "Give both unit and quantity, or neither";
  const amounts: Amount[] = [];
  for (const [column, asset] of [
    ["lovelace", LOVELACE],
    ["quantity", unit],
  ] as const) {
    const quantity = cells[column] === "" ? 0n : readAmount(cells[column]);
    if (typeof quantity === "string") return `${column} ${JSON.stringify(cells[column].slice(0, 50))} ${quantity}`;
    if (quantity >= 2n ** 64n) return `${column} ${quantity} is more than the ledger can count`;
    if (quantity > 0n) amounts.push({ unit: asset, quantity });
  }
  return { id, address, amounts };
}

function invalid(message: string): Refusal {
  return new Refusal("invalid", "PAYOUT_FILE_INVALID", message);
}
