import { expect, test } from "vitest";
import { readAmount } from "../../../src/cli/payout/amount.js";
import { readList } from "../../../src/cli/payout/list.js";
import { remarksOn } from "../../../src/cli/payout/remarks.js";

const paid = (text) =>
  readList(text).rows.map(({ row, id, address, amounts }) => [row, id, address, amounts[0].quantity]);

test.each([
  ["commas", "id,address,lovelace\n\n\na,x,5\n"],
  [
    "semicolons, a byte order mark and a title",
    '\ufeffWages, "June";;\r\n;;\r\nID; Address ;LOVELACE\r\na;x;5\r\n;;\r\n',
  ],
  ["tabs, in another order and with a note", 'lovelace\tnote\taddress\tid\n\n\t\n 5 \t"two\nlines"\tx\ta'],
  ["quotes and old line endings", '"id","address","lovelace"\r\r\r"a","x","5"\r'],
])("a list is read with %s", (_, text) => {
  expect(paid(text)).toEqual([[4, "a", "x", 5n]]);
});

test.each([
  ["1500", 1_500n],
  ["2,000,000", 2_000_000n],
  ["2.000.000,00", 2_000_000n],
  ["2\u202f000", 2_000n],
  ["2000000.0", 2_000_000n],
  ["9007199254740993", 9_007_199_254_740_993n],
  ["1000000000000000000", 10n ** 18n],
])("the amount %s has one meaning", (cell, amount) => {
  expect(readAmount(cell)).toBe(amount);
});

test.each([
  ["1.5E+10", /scientific/],
  ["1,500", /ambiguous/],
  ["1.000", /ambiguous/],
  ["1,000,00", /whole number/],
  ["2.5", /whole number/],
  ["-5", /whole number/],
  ["5 ADA", /whole number/],
  ["9007199254740990", /rounded/],
])("the amount %s is refused", (cell, cause) => {
  expect(readAmount(cell)).toMatch(cause);
});

test("a row that cannot be read is listed by its number", () => {
  const { problems } = readList("id,address,lovelace,unit,quantity\na,x,1,500\nb,,5\nc,x,5,u,1,500\nd,x,5");
  expect(problems.map(({ row }) => row)).toEqual([2, 3, 4]);
});

test.each([
  ["a,x,5", /No row names/],
  ["id,address,lovelace\n", /no rows/],
  ["id,address,lovelace,Lovelace\na,x,1,2", /twice/],
  ["a,addr_test1x,5\nid,address,lovelace\nb,x,5", /above the header/],
  ['id,address,lovelace\na,"x,5\nb,x,5', /not CSV/],
])("the file %j is refused", (text, cause) => {
  expect(() => readList(text)).toThrow(cause);
});

test.each([
  ["id,address,lovelace,note\na,x,2,500", /lovelace seems to be cut in two/],
  ["id,address,lovelace,unit,quantity\na,x,2,500,000,,", /lovelace seems to be cut in two/],
  ["id,address,lovelace,unit,quantity,note\na,x,,u,1,500,", /quantity seems to be cut in two/],
  ['id,address,lovelace,note\na,x,5,"big\nb,addr_test1x,6,small"', /runs on into a line with an address/],
])("the cells of %j are not taken for what they seem", (text, cause) => {
  expect(readList(text)).toMatchObject({ rows: [], problems: [{ row: 2, message: expect.stringMatching(cause) }] });
});

test.each(["id,address,lovelace,unit,quantity,room\na,x,,u,5,101", "id;address;lovelace;room\na;x;5;101"])(
  "a number beside a small amount is passed over in %j",
  (text) => {
    expect(paid(text)).toEqual([[2, "a", "x", 5n]]);
  },
);

test("rows that count once, and rows that pay a script, are pointed out", () => {
  const remarks = (...rows) => remarksOn(readList(["id,address,lovelace", ...rows].join("\n")));
  expect(remarks("a,addr1q,5", "b,addr1q,5", "c,addr_test1v,5")).toEqual([]);
  expect(remarks("a,addr1q,5", "a,ADDR1Q,5", "b,addr1w,5", "c,addr_test1z,5")).toEqual([
    expect.stringMatching(/^Counted once.*: row 3\./),
    expect.stringMatching(/^Paid to a script.*: rows 4, 5$/),
  ]);
});
