/** What every system is asked to do: three sequential actions that do nothing, on a context of 1.1 KB. */
import { isDeepStrictEqual } from "node:util";

export const STEPS = 3;

export interface Context {
  readonly order: object;
  /** Each action adds one. */
  readonly step: number;
}

const LINES = Array.from({ length: 10 }, (_, line) => ({
  sku: `SKU-${1_000 + line}`,
  name: `Article number ${line} of the catalogue`,
  quantity: line + 1,
  price: 1_250 + line,
  taxed: line % 2 === 0,
}));

export function contextFor(serial: number): Context {
  return { order: { serial, customer: "customer-4711", currency: "EUR", lines: LINES }, step: 0 };
}

export function checkResult(serial: number, result: unknown): void {
  if (isDeepStrictEqual(result, { ...contextFor(serial), step: STEPS })) return;
  throw new Error(`Workflow ${serial} gave a wrong result: ${JSON.stringify(result)}`);
}
