import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadSettings, readTokensFile } from "../../src/cli/settings/load.js";
import { inFolder } from "./support.js";

const PAGE = readFileSync(new URL("../../docs/wallets.md", import.meta.url), "utf8");
const FILES = Object.fromEntries(
  [...PAGE.matchAll(/```yaml title="(.+)"\n([^`]+)/g)].map(([, name, text]) => [name, text]),
);
const read = () => loadSettings({ options: { config: "sideflow.yaml" }, io: { env: {} } }).wallets;

test("the manual's rules and its limited token are read", () => {
  inFolder(FILES);
  expect(read()).toMatchObject([{ maxPerDay: { lovelace: 5_000_000_000n } }, { onlyThrough: ["payroll"] }]);
  expect(readTokensFile("tokens.yaml")).toMatchObject([{ wallets: ["account://refunds"] }]);
});

test.each([
  ["maxPerDay", "maxPerday", /Did you mean maxPerDay/],
  ["{ lovelace: 5000000000 }", "{ ada: 5000 }", /maxPerDay must be keyed by lovelace/],
  ["5000000000", "5e9", /maxPerDay.lovelace must be a whole number/],
  ["account://payroll", "account:/payroll", /ref must be a reference/],
  ["account://payroll", "ACCOUNT://treasury", /each ref once/],
  ["[payroll]", "[]", /onlyThrough must be a list of at least one/],
  ["addr_test1q", "addr_test1p", /address must be a payment address/],
])("%s mistyped as %s is refused, because the rule would bind nothing", (right, wrong, message) => {
  inFolder({ "sideflow.yaml": FILES["sideflow.yaml"].replace(right, wrong) });
  expect(read).toThrow(message);
});
