import type {
  Comparison,
  UtxoFilter,
  UtxoNumberField,
  UtxoTest,
  UtxoTextField,
} from "../../core/chain/transaction-plan.js";
import type { Utxo } from "../../core/chain/values.js";
import { compare, compareRefs } from "./order.js";
import { quantityIn } from "./value.js";

const COMPARISONS: Record<Comparison, (order: number) => boolean> = {
  eq: (order) => order === 0,
  ne: (order) => order !== 0,
  gt: (order) => order > 0,
  gte: (order) => order >= 0,
  lt: (order) => order < 0,
  lte: (order) => order <= 0,
};

/** The outputs that pass a filter's test, in its order. The caller applies the limit. */
export function matching(utxos: readonly Utxo[], { test, order }: UtxoFilter): Utxo[] {
  const inOrder = (left: Utxo, right: Utxo): number => {
    for (const { field, descending } of order) {
      const result = compare(fieldOf(left, field) ?? "", fieldOf(right, field) ?? "");
      if (result !== 0) return descending ? -result : result;
    }
    return compareRefs(left, right);
  };
  return utxos.filter((utxo) => passes(utxo, test)).sort(inOrder);
}

function passes(utxo: Utxo, test: UtxoTest): boolean {
  switch (test.kind) {
    case "and":
      return test.tests.every((part) => passes(utxo, part));
    case "or":
      return test.tests.some((part) => passes(utxo, part));
    case "not":
      return !passes(utxo, test.test);
    case "text":
      // Hex and bech32 mean the same in either case.
      return (fieldOf(utxo, test.field) === test.value?.toLowerCase()) === (test.is === "eq");
    case "number":
      return COMPARISONS[test.is](compare(fieldOf(utxo, test.field) ?? 0n, test.value));
  }
}

function fieldOf(utxo: Utxo, field: UtxoTextField | UtxoNumberField): string | bigint | undefined {
  if (typeof field === "object") return quantityIn(utxo, field.unit.toLowerCase());
  if (field === "outputIndex") return BigInt(utxo.outputIndex);
  return field === "dataHash" ? utxo.datumHash : utxo[field];
}
