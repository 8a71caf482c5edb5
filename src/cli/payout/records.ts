/** Splits CSV text into cells. */
import { CsvError, parse } from "csv-parse/sync";
import { Refusal } from "../../core/errors.js";

export type Cells = readonly string[];

/** With `to`, it only looks for the header, perhaps with the wrong delimiter, and so passes over what it cannot read. */
export function recordsOf(text: string, delimiter: string, to?: number): Cells[] {
  const leniency = { relax_column_count: true, relax_quotes: true, skip_records_with_error: to !== undefined };
  try {
    const records = parse(text, { delimiter, to, bom: true, record_delimiter: ["\r\n", "\n", "\r"], ...leniency });
    return records.map((record) => record.map((cell) => cell.trim()));
  } catch (error) {
    throw error instanceof CsvError ? invalidFile(`The file is not CSV: ${error.message}`) : error;
  }
}

export function invalidFile(message: string): Refusal {
  return new Refusal("invalid", "PAYOUT_FILE_INVALID", message);
}
