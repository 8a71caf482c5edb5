/** Finds a list's delimiter and header, and which column holds what. */
import { type AdaUnit, COLUMNS, type Column, type Format, plainName, usualColumn } from "./columns.js";
import { type Cells, invalidFile, recordsOf } from "./records.js";

const DELIMITERS = [",", ";", "\t"];
/** How far down the header may be. */
const HEADER_ROWS = 50;
/** Bech32, or the base58 of a Byron address. The sidecar judges whether it is a sound one. */
const LIKE_ADDRESS = /^(?:addr(?:_test)?1\w+|[1-9a-z]{55,})$/i;
const SUMS: readonly Column[] = ["lovelace", "ada", "amount"];
const LIKE_UNIT = /^[0-9a-f]{56}/i;
const TOKEN_NAME = /\b(?:asset|token|policy)/;
const CURRENCY = /^(?:currency|asset|token|coin)$/;

/** Columns are counted from 0. One that the list lacks is at -1. */
export interface Layout {
  readonly delimiter: string;
  /** The number of the last row above the payments, or 0 if there is none. */
  readonly headerRow: number;
  /** A name for each column, as the header writes it if there is one. */
  readonly names: Cells;
  readonly at: Readonly<Record<"id" | "address" | "sum" | "unit" | "quantity" | "currency", number>>;
  /** That of the column `sum`, which holds the row's ada. */
  readonly sumUnit: AdaUnit;
}

interface Header extends Pick<Layout, "headerRow" | "names"> {
  readonly columns: readonly (Column | undefined)[];
}

export function findLayout(text: string, format: Format): Layout {
  for (const delimiter of DELIMITERS) {
    const records = recordsOf(text, delimiter, HEADER_ROWS);
    const header = format.order ? headerInOrder(records, format.order) : headerByNames(records, format.names);
    if (!header) continue;
    // A payment in a row above the header would pass for a title.
    const stray = records.slice(0, header.headerRow).findIndex((record) => record.some(isLikeAddress));
    if (stray >= 0)
      throw invalidFile(`Row ${stray + 1} has an address, but is above the header. Move the header to the top`);
    if (!format.order && !format.names) requireTokensRead(header, records);
    return layoutOf(header, delimiter, format.unit);
  }
  if (format.order)
    throw invalidFile("No row has an address where --columns says, with an amount or a token beside it");
  const named = [...(format.names?.keys() ?? [])].map((name) => JSON.stringify(name)).join(", ");
  throw invalidFile(
    `No row names the columns ${named && `${named}, among them `}for an address and an amount. Add a header such as address,ada, or say what each column holds, as in --columns address,-,ada`,
  );
}

function headerByNames(records: readonly Cells[], given: Format["names"] = new Map()): Header | undefined {
  for (const [index, names] of records.entries()) {
    if (![...given.keys()].every((name) => names.map(plainName).includes(name))) continue;
    const columns = columnsNamed(names, given);
    if (!canPay(columns)) continue;
    // Of `Recipient` and `Wallet`, one often holds a person's name.
    const holdsAddresses = (at: number): boolean => records.slice(index).some((record) => isLikeAddress(record[at]));
    const isProven = columns.some((column, at) => column === "address" && holdsAddresses(at));
    const kept = columns.map((column, at) =>
      column === "address" && isProven && !holdsAddresses(at) ? undefined : column,
    );
    return { headerRow: index + 1, names, columns: kept };
  }
  return undefined;
}

function columnsNamed(names: Cells, given: ReadonlyMap<string, Column>): Header["columns"] {
  // A header that is written in our own terms leaves nothing to infer, whatever else it has.
  const own = names.map((name) => COLUMNS.find((column) => column === name.toLowerCase()));
  if (given.size === 0 && (["id", "address", "lovelace"] as const).every((column) => own.includes(column)))
    return own.map((column) => (column === "ada" || column === "amount" ? undefined : column));
  const settled = [...given.values()].flatMap((column) => (SUMS.includes(column) ? SUMS : column));
  return names.map((name) => {
    const usual = usualColumn(name);
    return given.get(plainName(name)) ?? (usual && !settled.includes(usual) ? usual : undefined);
  });
}

/** Payments begin at the first row with an address or a number, so one with a mistyped address is not taken for a header. */
function headerInOrder(records: readonly Cells[], columns: Header["columns"]): Header | undefined {
  if (!canPay(columns) || !records.some((record) => isLikeAddress(record[columns.indexOf("address")])))
    return undefined;
  const isAmount = (cell: string, at: number): boolean =>
    [...SUMS, "quantity"].includes(columns[at] ?? "") && /^\P{L}*\d/u.test(cell);
  const headerRow = records.findIndex((record) => record.some((cell, at) => isLikeAddress(cell) || isAmount(cell, at)));
  const written = records.slice(0, headerRow).findLast((record) => record.some(Boolean)) ?? [];
  const length = Math.max(written.length, columns.length);
  return { headerRow, names: Array.from({ length }, (_, at) => written[at] ?? columns[at] ?? ""), columns };
}

/** Tokens under a name that is not known would be passed over, and only the ada beside them paid. */
function requireTokensRead({ names, columns }: Header, records: readonly Cells[]): void {
  const holdsTokens = (name: string, at: number): boolean =>
    TOKEN_NAME.test(plainName(name)) && records.some((record) => LIKE_UNIT.test(record[at] ?? ""));
  const name = columns.includes("unit") ? undefined : names.find(holdsTokens);
  if (name === undefined) return;
  const advice = "To pay them, name the columns unit and quantity. Or say what to read, with --columns";
  throw invalidFile(`The column ${JSON.stringify(name)} seems to hold tokens. ${advice}`);
}

function canPay(columns: Header["columns"]): boolean {
  const hasTokens = columns.includes("unit") && columns.includes("quantity");
  return columns.includes("address") && (hasTokens || SUMS.some((column) => columns.includes(column)));
}

function layoutOf({ headerRow, names, columns }: Header, delimiter: string, unit: AdaUnit | undefined): Layout {
  function find(...wanted: readonly Column[]): number {
    const [at = -1, other] = columns.flatMap((column, index) => (column && wanted.includes(column) ? index : []));
    if (other === undefined) return at;
    const both = `${JSON.stringify(names[at])} and ${JSON.stringify(names[other])}`;
    throw invalidFile(`The list has one column twice, as ${both}. Remove one, or choose with --columns`);
  }
  const sum = find(...SUMS);
  const currency = columns[sum] === "amount" ? names.findIndex((name) => CURRENCY.test(plainName(name))) : -1;
  const at = {
    id: find("id"),
    address: find("address"),
    sum,
    unit: find("unit"),
    quantity: find("quantity"),
    currency,
  };
  return {
    delimiter,
    headerRow,
    names,
    at,
    sumUnit: sum < 0 ? "lovelace" : unitOf(names[sum] ?? "", columns[sum], unit),
  };
}

/** One ada is a million lovelace, so the header, `--columns` and `--unit` must agree, and one of them must say. */
function unitOf(name: string, column: Column | undefined, unit: AdaUnit | undefined): AdaUnit {
  const said = new Set([usualColumn(name), column, unit].filter((word) => word === "ada" || word === "lovelace"));
  const [only, other] = said;
  if (only && !other) return only;
  throw invalidFile(
    other
      ? `The column ${JSON.stringify(name)} holds ${only}, but a flag says ${other}. Correct the header or the flag`
      : `The column ${JSON.stringify(name)} could hold ada or lovelace. Say which, with --unit ada or --unit lovelace`,
  );
}

function isLikeAddress(cell = ""): boolean {
  return LIKE_ADDRESS.test(cell);
}
