import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/process.js";

const NOT_OURS = /^(\..*|node_modules|dist|target)$/;

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => read(page).replace(/^ *```[\s\S]*?^ *```/gm, "");

function pagesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return NOT_OURS.test(entry.name) ? [] : pagesIn(join(folder, entry.name));
    return entry.name.endsWith(".md") ? [join(folder, entry.name)] : [];
  });
}

/** As GitHub makes them: a heading that repeats an earlier one gets a number. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats > 0 ? `${slug}-${repeats}` : slug;
  });
}

function linksOf(page) {
  const text = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...text.matchAll(/\]\((?![a-z]+:)([^#)]*)#?(.*?)\)/g)].map(([written, path, anchor]) => ({
    where: `${page}: ${written}`,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

const PAGES = pagesIn(".");

it("leads somewhere with every relative link and anchor", () => {
  const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));
  const leads = ({ target, anchor }) =>
    anchor ? anchors.get(target)?.includes(anchor) : existsSync(join(ROOT, target));
  const links = PAGES.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(300);
  expect(links.filter((link) => !leads(link)).map(({ where }) => where)).toEqual([]);
});

it("has every page of the manual in its index", () => {
  const listed = ["docs/README.md", ...linksOf("docs/README.md").map(({ target }) => target)];
  expect(pagesIn("docs").filter((page) => !listed.includes(page))).toEqual([]);
});

it("keeps the guides and the explanation under 20,000 words", () => {
  const pages = [...pagesIn("docs/guides"), ...pagesIn("docs/explanation")];
  expect(pages.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThan(20_000);
});

it("sends those who migrate only to calls that exist", () => {
  const ours = read("docs/migrating.md")
    .match(/^\|.*/gm)
    .map((row) => row.split("|").slice(2).join());
  const calls = ours
    .join()
    .match(/(?<=`)([A-Z][a-z]+){2,}(?=`)/g)
    .filter((name) => !name.endsWith("Service"));
  const reference = read("docs/api.md");
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.filter((name) => !reference.includes(`Service.${name}\n`))).toEqual([]);
});
