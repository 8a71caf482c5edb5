import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { accountAddress } from "../../../src/devnet/accounts.js";
import { openWorld } from "./world.js";

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

test("the manual's flow logs the events that it shows", async () => {
  const [document, shown] = Array.from(read("docs/execution.md").matchAll(/^```\w+\n(.*?)^```/gms), ([, text]) => text);
  const world = await openWorld();
  const id = await world.start(document, { bindings: { supplier: accountAddress("supplier") } });
  await world.finish(id);
  const logged = (await world.events(id)).map(({ type, details = new Map() }) => [type, ...details.keys()]);
  expect(logged).toEqual(
    shown
      .trim()
      .split("\n")
      .map((line) => line.split(/ +/)),
  );
});

test("the runbook quotes messages that the source has", () => {
  const source = ["src/txflow/execution", "src/runtime/execution"]
    .flatMap((folder) =>
      readdirSync(new URL(`../../../${folder}`, import.meta.url)).map((file) => read(`${folder}/${file}`)),
    )
    .join("");
  const [, runbook] = read("docs/recovery.md").match(/^\| Message .*?\n(.*?)\n\n/ms);
  const quotes = Array.from(runbook.matchAll(/^\| `(.+?)`/gm), ([, quote]) => quote);
  expect([quotes.length > 0, quotes.filter((quote) => !source.includes(quote))]).toEqual([true, []]);
});
