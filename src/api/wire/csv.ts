import { stringify } from "csv-stringify/sync";

/** A spreadsheet must not run a cell as a formula, nor the part after a semicolon, where some would split it. */
export function csvLines(table: unknown[][]): string[] {
  const cast = { string: (cell: string) => cell.replace(/;(?=[\s"]*[=+\-@])/g, ";'") };
  return stringify(table, { escape_formulas: true, eof: false, cast }).split("\n");
}
