/** A longer cell pushes its own row out of line, and leaves the others as they are. */
const MAX_COLUMN_WIDTH = 64;

export function tableLines(rows: readonly (readonly string[])[], indent = ""): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, { length }] of row.entries()) {
      if (length <= MAX_COLUMN_WIDTH) widths[column] = Math.max(widths[column] ?? 0, length);
    }
  }
  return rows.map((row) => (indent + row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")).trimEnd());
}
