import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SETTINGS } from "../../src/cli/settings/table.js";
import { startTestSidecar } from "../support/sidecar.js";
import { inFolder, sideflow } from "./support.js";

const pageOf = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");
const PAGE = pageOf("command-line");

/** In a transcript, `…` stands for an id or a time. */
const patternOf = (shown) => new RegExp(`^${shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", "\\S+")}$`);

it.each([
  ["command-line", 8],
  ["many-runs", 4],
  ["schedules", 5],
])("prints what the transcripts of %s show", async (name, fewest) => {
  const page = pageOf(name);
  inFolder(
    Object.fromEntries([...page.matchAll(/```yaml title="(.+)"\n([^`]+)/g)].map(([, name, text]) => [name, text])),
  );
  const { address } = await startTestSidecar();
  const examples = [...page.matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples.length).toBeGreaterThan(fewest);
  for (const [, command, shown] of examples) {
    const { stdout, stderr } = await sideflow(command, { SIDEFLOW_GRPC: address });
    expect(stdout || stderr, command).toMatch(patternOf(shown));
  }
});

it("has every setting in the manual, with its default", () => {
  const rows = [...PAGE.split("## Settings")[1].matchAll(/^\| `(\w+)` \| (?:`(.+?)` )?\|/gm)];
  const defaults = Object.entries(SETTINGS).map(([name, setting]) => [name, setting.default]);
  expect(rows.map(([, name, shown]) => [name, shown])).toEqual(defaults);
});

it("has every command in the manual, and in its help an example that uses only its own flags", async () => {
  const names = [...(await sideflow("--help")).stdout.matchAll(/^ {2}([a-z]+) \[options\]/gm)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(25);
  for (const name of names) {
    expect(PAGE).toMatch(new RegExp(`^\\| [^|]*\`${name}\\b`, "m"));
    const [flags, example] = (await sideflow(`${name} --help`)).stdout.split("Example:");
    for (const flag of example.match(/--[a-z-]+/g) ?? []) expect(flags).toContain(`${flag} `);
  }
});
