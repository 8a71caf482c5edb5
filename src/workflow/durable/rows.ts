/**
 * Whatever grows with the number of items or of visits is kept in rows of the history, so that the head stays small.
 * These rows have negative indexes, where no reader of visits meets them, and are found by their keys.
 */
import type { Step } from "../machine/step.js";
import type { RowSpan, State } from "./contract.js";

export const SHELF_ROW = -1;

export function addRow(step: Step<State>, series: string, number: number, entry: unknown): void {
  const rowCount = (step.head.rowCount ?? 0) + 1;
  step.head.rowCount = rowCount;
  step.addRow({ index: SHELF_ROW - rowCount, key: keyOf(series, number), entry });
}

export function keysIn({ series, from, count }: RowSpan): string[] {
  return Array.from({ length: count }, (_, offset) => keyOf(series, from + offset));
}

function keyOf(series: string, number: number): string {
  return `${series}/${number}`;
}
