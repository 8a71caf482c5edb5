import { expect, test } from "vitest";
import { readAmount } from "../../../src/cli/payout/amount.js";
import { readFormat } from "../../../src/cli/payout/columns.js";
import { readList } from "../../../src/cli/payout/list.js";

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

const [A, B] = ["addr_test1qa", "addr_test1qb"];
const read = (text, flags = {}) => readList(text, readFormat(flags));
/** Each row's address and lovelace, or its problem. */
function outcome(text, flags) {
  const { rows, problems } = read(text, flags);
  return [...problems.map(({ message }) => message), ...rows.map((row) => `${row.address} ${row.amounts[0].quantity}`)];
}

test("identical rows are refused, with or without ids, and both are named", () => {
  for (const text of [
    `id,address,lovelace\na,${A},5\nb,${A},5\na,${A.toUpperCase()},5`,
    `address,ada\n${A},5\n${A},6\n${A},5.0`,
  ])
    expect(read(text).problems).toMatchObject([
      { row: 4, code: "PAYOUT_ROW_REPEATED", message: expect.stringMatching(/same as row 2/) },
    ]);
  expect(outcome(`id,address,ada\na,${A},5\na,${B},5`)[0]).toMatch(/^The id "a" is in row 2 too/);
});

test("a derived id survives sorting, added rows and another spelling, and is text to a spreadsheet", () => {
  const [{ id }] = read(`address,ada\n${A},2.5`).rows;
  const later = read(`Lovelace;Wallet\n7000000;${B}\n9000000;${A}\n2500000;${A.toUpperCase()}`).rows;
  expect([id, later.map((row) => row.id === id)]).toEqual([expect.stringMatching(/^pay-/), [false, false, true]]);
});

test.each([
  [`Wallet Address,Amount (ADA)\n${A},2.5`],
  [`Recipient,ada\n${A},2.5`],
  [`Recipient,Wallet,Stake (ADA),reward_ada\nAnn,${A},900,2.5`],
  [`Address;walletAddress;Amount in ₳\n1 High Street;${A};2,5`],
  [`to,Amount [Lovelace]\n${A},2500000`],
  [`id,address,lovelace,ada,Recipient\na,${A},2500000,3,${B}`],
  [`address,amount\n${A},2.5`, { unit: "ada" }],
  [`address,amount,currency\n${A},2500000,Lovelace`, { unit: "lovelace" }],
  [`${A},2.5`, { columns: "address,ada" }],
  [`Ann;2,5;${A}`, { columns: "-,amount,address", unit: "ada" }],
  [`Löhne\n\nEmpfänger;Betrag;Notiz\n${A};2,5;Juni`, { columns: "address,ada" }],
  [`Brutto (ADA),Netto,Konto,ada\n3.0,2.5,${A},9`, { columns: "address=Konto,ada=netto" }],
  [`Wallet,Net\n${A},2.5`, { columns: "ada=Net" }],
])("%j pays 2.5 ada", (text, flags) => {
  expect(outcome(text, flags)).toEqual([`${A} 2500000`]);
});

test.each([
  [`address,amount\n${A},5`, {}, /--unit ada or --unit lovelace/],
  [`address,lovelace\n${A},5`, { unit: "ada" }, /holds lovelace, but a flag says ada/],
  [`address,lovelace\n${A},5`, { columns: "address,ada" }, /holds lovelace, but a flag says ada/],
  [`address,ada,lovelace\n${A},5,5`, {}, /"ada" and "lovelace"/],
  [`Address,Recipient,ada\n${A},${B},5`, {}, /"Address" and "Recipient"/],
  [`address,Balance (ADA)\n${A},5`, {}, /--columns/],
  [`address,Amount ($)\n${A},5`, { unit: "ada" }, /--columns/],
  [`${A},5`, {}, /--columns/],
  [`address,ada,Token,Qty\n${A},2,${"ab".repeat(28)},5`, {}, /"Token" seems to hold tokens/],
  [`5,${A}`, { columns: "address,ada" }, /where --columns says/],
  [`address,ada\n${A},5`, { columns: "ada=Net" }, /"net"/],
  ["", { columns: "adress,ada" }, /address/],
  ["", { unit: "usd" }, /ada or lovelace/],
])("%j with %j is not guessed at", (text, flags, cause) => {
  expect(() => read(text, flags)).toThrow(cause);
});

test("with no header, a first row with a mistyped address is still a row", () => {
  expect(outcome(`adr_test1qa,5\n${B},6`, { columns: "address,ada" })).toEqual(["adr_test1qa 5000000", `${B} 6000000`]);
});

test("a bare amount in another currency is refused", () => {
  expect(outcome(`address,amount,currency\n${A},5,USD`, { unit: "ada" })).toEqual([
    expect.stringMatching(/"USD" is not ada/),
  ]);
});

test.each([
  ["1.1", 1_100_000n],
  ["4.35", 4_350_000n],
  ["0,500", 500_000n],
  [".5", 500_000n],
  ["1234.567", 1_234_567_000n],
  ["1,234.50", 1_234_500_000n],
  ["1.234,5", 1_234_500_000n],
  ["₳ 12", 12_000_000n],
  ["12 ADA", 12_000_000n],
  ["9007199254.740993", 9_007_199_254_740_993n],
  ["2.50000000", 2_500_000n],
  ["1.0000001", /6 decimals/],
  ["1,500", /Write 1500 or 1,5000/],
  ["1.500", /ambiguous/],
  ["$5", /not a number/],
  ["-5", /not a number/],
  ["1E+3", /scientific/],
])("the ada %s gives %s", (cell, expected) => {
  const wanted = typeof expected === "bigint" ? `${A} ${expected}` : expect.stringMatching(expected);
  expect(outcome(`address;ada\n${A};${cell}`)).toEqual([wanted]);
});

test("three decimals are read if the column's other cells show the mark, and none disagrees", () => {
  const first = (...cells) => outcome(`address;ada\n${cells.map((cell) => `${A};${cell}`).join("\n")}`)[0];
  expect([first("1.125", "2.5"), first("1,125", "2,5")]).toEqual([`${A} 1125000`, `${A} 1125000`]);
  for (const cells of [
    ["1,125", "2.5"],
    ["1.125", "2.5", "3,5"],
    ["1.125", "7"],
  ])
    expect(first(...cells)).toMatch(/ambiguous/);
});

test("ada that an unquoted comma has cut is refused, but not a whole amount beside a column of numbers", () => {
  for (const rows of [`note\n${A},1,500`, `note\n${A},2,5`, `ref\n${A},2,5,\n${B},3,7`, `ref\n${A},2,5\n${B},3,`])
    expect(outcome(`address,ada,${rows}`)[0]).toMatch(/cut in two/);
  expect(outcome(`${A},1,500`, { columns: "address,ada" })[0]).toMatch(/3 cells/);
  expect(outcome(`address,ada,epoch\n${A},5,412\n${B},6,412`)).toEqual([`${A} 5000000`, `${B} 6000000`]);
});
