import { describe, expect, it } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { LIMITS } from "../../../src/core/limits.js";
import { json, plain } from "../../support/json.js";
import { around, graph, node } from "../../workflow/definition/build.js";
import { completed, FAIL, failed, inTurn, threw } from "../../workflow/machine/answers.js";
import { forked } from "../../workflow/machine/graphs.js";
import { DAY_MS, Deployment, never } from "./support.js";

const HALF = "x".repeat(LIMITS.dataBytes / 2);

describe("actions", () => {
  it("run at the same time on sibling branches", async () => {
    const app = await Deployment.open();
    const asked = [];
    app.serve(({ node }) => asked.push(node.get("id")) && never());
    await app.start(forked());
    await app.settle();
    expect(asked).toEqual(["a", "b"]);
  });

  it("do not run again for ever when the machine throws on their answer", async () => {
    let isBroken = true;
    const random = () => {
      if (isBroken) throw new Error("no entropy");
      return 0.5;
    };
    const app = await Deployment.open({ random });
    const attempts = [];
    const answer = inTurn(threw("busy"), completed());
    app.serve(({ visit }) => attempts.push(visit.attempt) && answer());
    await app.start(around("action", { retry: { maxAttempts: 3, delay: "PT1S", jitter: true } }));
    await app.advance(60_000);
    expect(await app.instance()).toMatchObject({
      status: "failed",
      failureReason: expect.stringMatching(/no entropy/),
    });
    expect(attempts).toEqual([1]);

    isBroken = false;
    await app.workflows.command("run", { kind: "retry" }, {});
    expect([await app.visited(), attempts]).toEqual(["start n end", [1, 1]]);
  });

  it("are not repeated after a kill once their result is stored", async () => {
    const app = await Deployment.open();
    const asked = [];
    app.serve(({ node }) => (node.get("id") === "a" ? completed() : never()));
    await app.start(graph("start>a a>b b>end"));
    await app.settle();
    await app.restart(DAY_MS);
    app.serve(({ node }) => asked.push(node.get("id")) && completed());
    expect([await app.visited(), asked]).toEqual(["start a b end", ["b"]]);
  });
});

describe("the data limit", () => {
  it("makes a workflow error of an executor's output that would overfill the context, and merges none of it", async () => {
    const app = await Deployment.open();
    app.serve(({ node }) => completed({ [node.get("id")]: HALF }));
    await app.start(graph("start>a a>b b>end"));
    const { context, failureReason } = await app.instance();
    expect(Object.keys(context)).toEqual(["a"]);
    expect(failureReason).toMatch(/^RESULT_VALIDATION node=b field=output: .* limit of 4194304$/);
  });

  it("is exact, and counts a replaced value no more", async () => {
    const app = await Deployment.open();
    await app.start(graph("start>n n?n n*end", { n: node("n", "human-task") }));
    await app.complete("n", completed({ go: true, é: HALF }));
    await app.restart();
    const room = LIMITS.dataBytes - Buffer.byteLength(writeJson(json({ go: true, é: "" })));
    await expect(app.complete("n", completed({ é: "y".repeat(room + 1) }))).rejects.toMatchObject({
      code: "DATA_TOO_LARGE",
    });
    expect(await app.complete("n", completed({ é: "y".repeat(room) }))).toBe("applied");
  });

  it("bounds a node's inputs together", async () => {
    const app = await Deployment.open();
    await app.start(around("action", { inputs: { a: "context.v", b: "context.v" } }), { context: { v: HALF } });
    expect((await app.instance()).failureReason).toMatch(/^INPUT_RESOLUTION node=n field=b .* limit of 4194304/);
  });

  it("keeps a failed result's output from filling the failure reason", async () => {
    const app = await Deployment.open();
    app.serve(() => failed({ dump: HALF }));
    await app.start(around("action"));
    expect((await app.instance()).failureReason).toMatch(
      /^EXECUTION node=n: Node returned FAILED: \{"dump":"x{9991}…$/,
    );
  });
});

it("waits for a named handler, and shows it the latest 100 history entries", async () => {
  const app = await Deployment.open();
  let calls = 0;
  app.serve(() => (++calls > 120 ? threw("boom") : completed({ go: calls % 60 !== 0 })));
  await app.start(graph("start>a a?a a*task task?a task*end", { task: node("task", "human-task") }), {
    handler: "mine",
  });
  for (const _ of [1, 2]) await app.settle().then(() => app.complete("task", completed({ go: true })));
  expect(await app.waits()).toMatchObject([{ kind: "HOST", subject: "mine" }]);
  const shown = [];
  const handleError = ({ instance }) => shown.push(plain(instance)) && { kind: "resolution", resolution: FAIL };
  app.hosts.attach("handler", "mine", { handleError });
  const { history } = await app.instance();
  expect([history.length, shown[0].history]).toEqual([124, history.slice(-100)]);
});
