/** Reads a list of payments from CSV, as spreadsheets save it. */
import { type Amount, LOVELACE } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { contentOf, type Item, normalize } from "../../payout/item.js";
import { decimalMarkOf, readAda, readAmount } from "./amount.js";
import type { Format } from "./columns.js";
import { damageFinder } from "./damage.js";
import { findLayout, type Layout } from "./layout.js";
import { type Cells, invalidFile, recordsOf } from "./records.js";

/** Enough that no two rows of the longest list get the same id by chance. */
const DERIVED_ID_DIGITS = 20;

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
  /** Normalized. No two have the same id. */
  readonly rows: readonly Row[];
  readonly problems: readonly RowProblem[];
  /** Columns such as a name or a note, which pay nothing. */
  readonly otherColumns: readonly string[];
}

export function readList(text: string, format: Format = {}): List {
  const layout = findLayout(text, format);
  const { delimiter, headerRow, names, at } = layout;
  const filled = recordsOf(text, delimiter)
    .map((record, index) => ({ record, row: index + 1 }))
    .filter(({ record, row }) => row > headerRow && record.some(Boolean));
  if (filled.length === 0) throw invalidFile(`There are no rows below the header, in row ${headerRow}`);
  const records = filled.map(({ record }) => record);
  const damageIn = damageFinder(layout, records);
  const decimalMark = decimalMarkOf(records.map((record) => record[at.sum] ?? ""));
  const rows = new Map<string, Row>();
  const problems: RowProblem[] = [];
  for (const { record, row } of filled) {
    const item = damageIn(record) ?? itemOf(layout, record, decimalMark);
    const earlier = typeof item === "string" ? undefined : rows.get(item.id);
    if (typeof item === "string") problems.push({ row, code: "PAYOUT_ROW_INVALID", message: item });
    else if (earlier) problems.push(repeatOf(earlier, { ...item, row }));
    else rows.set(item.id, { ...item, row });
  }
  const otherColumns = names.filter((name, column) => name && !Object.values(at).includes(column));
  return { rows: [...rows.values()], problems, otherColumns };
}

/** What an item pays, and to whom. */
export function paymentText({ address, amounts }: Omit<Item, "id">): string {
  return contentOf({ id: "", address, amounts });
}

/** Gives the item, or says what is wrong with the row. */
function itemOf({ names, at, sumUnit }: Layout, record: Cells, decimalMark: string | undefined): Item | string {
  const cell = (column: number): string => record[column] ?? "";
  const shown = (column: number): string => `${names[column]} ${JSON.stringify(cell(column).slice(0, 50))}`;
  if (cell(at.address) === "") return "address is empty. If the row is no payment, such as a total, remove it";
  if (at.id >= 0 && cell(at.id) === "") return "id is blank. Give every row an id, or remove the column";
  if ((cell(at.unit) === "") !== (cell(at.quantity) === "")) return "Give both unit and quantity, or neither";
  if (!["", sumUnit].includes(cell(at.currency).toLowerCase()))
    return `${shown(at.currency)} is not ${sumUnit}. A token goes in the columns unit and quantity`;
  const readSum = sumUnit === "ada" ? (written: string) => readAda(written, decimalMark) : readAmount;
  const amounts: Amount[] = [];
  for (const [column, unit, read] of [
    [at.sum, LOVELACE, readSum],
    [at.quantity, cell(at.unit), readAmount],
  ] as const) {
    const quantity = cell(column) === "" ? 0n : read(cell(column));
    if (typeof quantity === "string") return `${shown(column)} ${quantity}`;
    if (quantity >= 2n ** 64n) return `${shown(column)} is more than the ledger can count`;
    amounts.push({ unit, quantity });
  }
  const item = normalize({ id: cell(at.id), address: cell(at.address), amounts });
  return at.id >= 0 ? item : { ...item, id: derivedId(item) };
}

/** It depends on the payment alone, so it stays when the list is sorted or grows. The prefix keeps it from being a number. */
function derivedId(item: Item): string {
  return `pay-${sha256(paymentText(item)).slice(0, DERIVED_ID_DIGITS)}`;
}

function repeatOf(earlier: Row, later: Row): RowProblem {
  const { row, id } = later;
  if (contentOf(earlier) !== contentOf(later)) {
    const message = `The id ${JSON.stringify(id.slice(0, 50))} is in row ${earlier.row} too, with another payment. Give each its own id`;
    return { row, code: "PAYOUT_ITEM_CONFLICT", message };
  }
  const message = `It is the same as row ${earlier.row}. To pay once, remove one. To pay twice, give each its own id`;
  return { row, code: "PAYOUT_ROW_REPEATED", message };
}
