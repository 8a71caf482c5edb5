import { expect, it } from "vitest";
import { readTraceparent } from "../../src/core/traceparent.js";

const FIELDS = `${"ab".repeat(16)}-${"cd".repeat(8)}-01`;

it.each([`00-${FIELDS}`, `01-${FIELDS}`, `01-${FIELDS}-more`])("reads %s", (header) => {
  expect(readTraceparent(header)).toBe(`00-${FIELDS}`);
});

it.each([
  null,
  "junk",
  `ff-${FIELDS}`,
  `00-${FIELDS}-more`,
  `00-${FIELDS.toUpperCase()}`,
  `00-${FIELDS.replaceAll("ab", "00")}`,
  `00-${FIELDS.replaceAll("cd", "00")}`,
])("passes over %s", (header) => {
  expect(readTraceparent(header)).toBeUndefined();
});
