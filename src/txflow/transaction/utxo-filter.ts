import type {
  Comparison,
  UtxoFilter,
  UtxoNumberField,
  UtxoTest,
  UtxoTextField,
} from "../../core/chain/transaction-plan.js";
import { LOVELACE } from "../../core/chain/values.js";
import { isObject, type Json } from "../../core/json/value.js";
import {
  exactlyOne,
  listOf,
  needs,
  nonEmptyListOf,
  type Place,
  type Reader,
  record,
  refine,
  string,
} from "../document/reader.js";
import { show } from "../document/show.js";
import { assetName, hex, integer, nonBlankText, smallInteger, unit } from "./scalars.js";

const COMPARISONS: readonly Comparison[] = ["eq", "ne", "gt", "gte", "lt", "lte"];
const OPERATORS = { eq: integer, ne: integer, gt: integer, gte: integer, lt: integer, lte: integer };

interface Bound {
  readonly is: Comparison;
  readonly value: bigint;
}

function boundOf(written: Readonly<Record<Comparison, bigint | undefined>>): Bound | undefined {
  for (const is of COMPARISONS) {
    const value = written[is];
    if (value !== undefined) return { is, value };
  }
  return undefined;
}

/** A bare value stands for `{eq: value}`. */
function orBare<T>(read: Reader<T>): Reader<T> {
  return (value, place) => read(isObject(value) ? value : new Map([["eq", value]]), place);
}

const bound = orBare(refine(record(OPERATORS, exactlyOne(...COMPARISONS)), boundOf));

function numberTest(field: UtxoNumberField): Reader<UtxoTest> {
  return refine(bound, (comparison) => ({ kind: "number", field, ...comparison }));
}

function textTest(field: UtxoTextField, read: Reader<string>): Reader<UtxoTest> {
  const orNull: Reader<string | null> = (value, place) => (value === null ? null : read(value, place));
  return refine(orBare(record({ eq: orNull, ne: orNull }, exactlyOne("eq", "ne"))), ({ eq, ne }) =>
    ne === undefined
      ? { kind: "text", field, is: "eq", value: eq ?? null }
      : { kind: "text", field, is: "ne", value: ne },
  );
}

const amountTest: Reader<UtxoTest> = refine(
  record(
    { unit, policyId: hex, assetName, quantity: bound, ...OPERATORS },
    exactlyOne("unit", "policyId"),
    needs("policyId", "assetName"),
    needs("assetName", "policyId"),
    exactlyOne("quantity", ...COMPARISONS),
  ),
  (written) => {
    const comparison = written.quantity ?? boundOf(written);
    const field = { unit: written.unit ?? `${written.policyId}${written.assetName}` };
    return comparison && { kind: "number", field, ...comparison };
  },
);

const TESTS: Readonly<Record<string, Reader<UtxoTest>>> = {
  and: refine(nonEmptyListOf(nestedTest), (tests) => ({ kind: "and", tests })),
  or: refine(nonEmptyListOf(nestedTest), (tests) => ({ kind: "or", tests })),
  not: refine(nestedTest, (test) => ({ kind: "not", test })),
  address: textTest("address", nonBlankText),
  dataHash: textTest("dataHash", hex),
  inlineDatum: textTest("inlineDatum", hex),
  referenceScriptHash: textTest("referenceScriptHash", hex),
  txHash: textTest("txHash", hex),
  lovelace: numberTest({ unit: LOVELACE }),
  outputIndex: numberTest("outputIndex"),
  amount: amountTest,
};

const tests = record(TESTS);

function nestedTest(value: Json, place: Place): UtxoTest | undefined {
  const written = tests(value, place);
  return written && allOf(written);
}

function allOf(written: Readonly<Record<string, UtxoTest | undefined>>): UtxoTest {
  const all = Object.values(written).filter((test) => test !== undefined);
  return all.length === 1 && all[0] ? all[0] : { kind: "and", tests: all };
}

const ORDER = /^(?:amount\.unit\((\w+)\)|(\w+))(?:\s+(asc|desc))?$/i;
const ORDER_FIELDS = ["address", "dataHash", "inlineDatum", "referenceScriptHash", "txHash", "outputIndex"] as const;
const ORDER_RULE = `must be ${ORDER_FIELDS.join(", ")}, lovelace or amount.unit(UNIT), then asc or desc if wanted`;

const order: Reader<UtxoFilter["order"][number]> = refine(string, (written, place) => {
  const [, writtenUnit, name, direction] = ORDER.exec(written.trim()) ?? [];
  const descending = direction?.toLowerCase() === "desc";
  if (writtenUnit !== undefined || name === LOVELACE) {
    return refine(unit, (read) => ({ field: { unit: read }, descending }))(writtenUnit ?? LOVELACE, place);
  }
  const field = ORDER_FIELDS.find((known) => known === name);
  return field ? { field, descending } : place.fail("value", ORDER_RULE, show(written));
});

const limitCount = smallInteger(1);

const selection = record({
  order: listOf(order),
  limit: (value: Json, place: Place) => (value === "all" ? value : limitCount(value, place)),
});

export const utxoFilter: Reader<UtxoFilter> = refine(record({ ...TESTS, selection }), ({ selection, ...written }) => ({
  test: allOf(written),
  order: selection?.order ?? [],
  limit: selection?.limit === "all" ? undefined : selection?.limit,
}));
