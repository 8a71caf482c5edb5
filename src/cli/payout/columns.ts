/** What a list's columns can hold, the names that people give them, and the flags that say otherwise. */
import { didYouMean } from "../../core/nearest.js";
import { Misuse } from "../io.js";

export const COLUMNS = ["id", "address", "lovelace", "ada", "amount", "unit", "quantity"] as const;
export type Column = (typeof COLUMNS)[number];
export type AdaUnit = "ada" | "lovelace";

/** What the flags say of a list. */
export interface Format {
  /** The unit of a column that is only called `amount`. */
  readonly unit?: AdaUnit;
  /** What each column holds, from the left. One that is not read has nothing. */
  readonly order?: readonly (Column | undefined)[];
  /** The header's own names for columns, in the form that `plainName` gives. */
  readonly names?: ReadonlyMap<string, Column>;
}

const PAYEE = "wallet|recipient|receiver|payee|destination|to";
/** Only words that name what is paid. `Stake (ADA)` or `Balance (ADA)` may stand beside the real amount. */
const SUM = "amount|amt|value|payment|payout|pay|rewards?|wages?|salary";
const inUnit = (unit: string): RegExp => new RegExp(`^(?:(?:${SUM}) )*(?:in )?${unit}(?: (?:${SUM}))*$`);

const USUAL_NAMES: Record<Column, RegExp> = {
  id: /^(?:(?:payment|payout|item) )?id$/,
  address: new RegExp(`^(?:(?:${PAYEE}|cardano|ada|payment|payout|receiving) )*(?:address|addr|${PAYEE})$`),
  lovelace: inUnit("lovelaces?"),
  ada: inUnit("ada"),
  amount: /^(?:(?:payment|payout) )?amount$/,
  unit: /^unit$/,
  quantity: /^quantity$/,
};

/** `Amount (ADA)`, `amount_ada` and `amountAda` all give `amount ada`. */
export function plainName(written: string): string {
  const spaced = written.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replaceAll("₳", " ada ");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}\p{Sc}%#]+/gu) ?? []).join(" ");
}

export function usualColumn(written: string): Column | undefined {
  return COLUMNS.find((column) => written.toLowerCase() === column || USUAL_NAMES[column].test(plainName(written)));
}

export function readFormat({ columns, unit }: { readonly columns?: string; readonly unit?: string }): Format {
  if (unit !== undefined && unit !== "ada" && unit !== "lovelace")
    throw new Misuse(`--unit must be ada or lovelace, but is ${JSON.stringify(unit)}`);
  if (columns === undefined) return { unit };
  const entries = columns.split(",").map((entry) => entry.trim());
  if (!columns.includes("="))
    return { unit, order: entries.map((entry) => (/^-?$/.test(entry) ? undefined : columnOf(entry))) };
  const names = entries.map((entry): [string, Column] => {
    const [, column, name] = /^([^=]+)=(.+)$/.exec(entry) ?? [];
    if (column && name) return [plainName(name), columnOf(column.trim())];
    throw new Misuse("--columns must be either a list such as address,-,ada or pairs such as address=Payee,ada=Net");
  });
  if (new Map(names).size < names.length) throw new Misuse("--columns gives one column of the file two meanings");
  return { unit, names: new Map(names) };
}

function columnOf(written: string): Column {
  const column = COLUMNS.find((known) => known === written.toLowerCase());
  if (column) return column;
  const hint = didYouMean(written, COLUMNS);
  throw new Misuse(`--columns takes ${COLUMNS.join(", ")} and -, but has ${JSON.stringify(written)}${hint}`);
}
