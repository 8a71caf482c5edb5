import { describe, expect, it } from "vitest";
import { completed, failed } from "../../workflow/machine/answers.js";
import { forked } from "../../workflow/machine/graphs.js";
import { Deployment, never } from "./support.js";

/** The action `a` never answers. Its sibling `b`, whose entry comes after it, gives `answer`. */
async function withOneExecuting(answer) {
  const app = await Deployment.open();
  app.serve(({ node }) => (node.get("id") === "a" ? never() : answer));
  await app.start(forked(), { handler: "fail" });
  await app.settle();
  await app.restart();
  return app;
}

const summaryOf = (entries) => entries.map(({ nodeId, completedOn }) => `${nodeId}${completedOn ? "" : "?"}`).join(" ");

describe("the history entry of an action that is executing", () => {
  it("is in its place on every page, between entries that are stored", async () => {
    const app = await withOneExecuting(completed());
    const { history } = await app.instance();
    expect(summaryOf(history)).toMatch(/ a\? b$/);
    for (let from = 0; from <= history.length; from++) {
      for (let limit = 1; limit <= history.length; limit++) {
        const { entries, historyLength } = await app.workflows.history("run", from, limit);
        expect([entries.map((entry) => JSON.parse(entry)), historyLength]).toEqual([
          history.slice(from, from + limit),
          history.length,
        ]);
      }
    }
  });

  it("stays when the run is cancelled", async () => {
    const app = await withOneExecuting(completed());
    const { history } = await app.instance();
    await app.workflows.command("run", { kind: "cancel" }, {});
    expect(await app.instance()).toMatchObject({ status: "cancelled", history });
  });

  it("stays when a sibling fails the run, and when an operator retries it", async () => {
    const app = await withOneExecuting(failed());
    const { status, history } = await app.instance();
    expect([status, summaryOf(history)]).toEqual(["failed", expect.stringMatching(/ a\? b\??$/)]);
    app.serve(() => completed());
    await app.workflows.command("run", { kind: "retry" }, {});
    const after = await app.instance();
    expect([after.status, after.history.length]).toEqual(["completed", (await app.store.history("run", 0, 99)).length]);
  });
});
