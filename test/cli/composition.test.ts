import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { node } from "../workflow/definition/build.js";
import { line } from "./documents.js";
import { inFolder, sideflow } from "./support.js";

/** In a transcript, `…` stands for an id. */
const patternOf = (shown) => new RegExp(`^${shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", "\\S+")}$`);

it.each(["composition.md", "sagas.md"])("prints what the transcripts of %s show", async (name) => {
  const page = readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
  inFolder(
    Object.fromEntries([...page.matchAll(/```yaml title="(.+)"\n([^`]+)/g)].map(([, file, text]) => [file, text])),
  );
  const examples = [...page.matchAll(/^\$ sideflow (.+)\n((?:[^$`].*\n)*)/gm)];
  expect(examples.length).toBeGreaterThan(1);
  for (const [, command, shown] of examples) {
    const { stdout, stderr } = await sideflow(command);
    expect([stdout, stderr], command).toEqual([
      expect.stringMatching(patternOf(shown)),
      expect.not.stringContaining("warning"),
    ]);
  }
});

it("stops a try at the task of a sub-workflow's sub-workflow, and says so", async () => {
  const runs = (workflow) => node("sub", "action", { actionType: "sideflow.workflow", sideflow: { workflow } });
  inFolder({
    outer: line(runs("middle")),
    middle: { ...line(runs("inner")), id: "middle" },
    inner: { ...line(node("ask", "human-task")), id: "inner" },
  });
  const { status, stdout } = await sideflow("run outer --workflow middle --workflow inner");
  expect([status, stdout]).toEqual([0, expect.stringContaining("Waiting for somebody to answer the task ask")]);
});
