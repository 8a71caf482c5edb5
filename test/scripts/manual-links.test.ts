import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/process.js";

const read = (page) => readFileSync(join(ROOT, "docs", page), "utf8");
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
const anchorsOf = (page) => [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) => anchorOf(heading));

it.each(["migrating.md", "telemetry.md", "yaml.md"])("leads somewhere with every link of %s", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https:)([^#)]+)#?(.*?)\)/g)];
  const leads = ([, path, anchor]) =>
    existsSync(join(ROOT, "docs", path)) && (!anchor || anchorsOf(path).includes(anchor));
  expect(links.length).toBeGreaterThan(3);
  expect(links.filter((link) => !leads(link)).map(([link]) => link)).toEqual([]);
});

it("sends those who migrate only to calls that exist", () => {
  const ours = read("migrating.md")
    .match(/^\|.*/gm)
    .map((row) => row.split("|").slice(2).join());
  const calls = ours
    .join()
    .match(/(?<=`)([A-Z][a-z]+){2,}(?=`)/g)
    .filter((name) => !name.endsWith("Service"));
  const reference = read("api.md");
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.filter((name) => !reference.includes(`Service.${name}\n`))).toEqual([]);
});
