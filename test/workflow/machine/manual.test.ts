import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readDocument } from "../../../src/core/json/document.js";
import { Run } from "../durable/harness.js";
import { Engine, START_MS } from "../stateless/harness.js";
import { threw } from "./answers.js";

const page = readFileSync(new URL("../../../docs/error-handling.md", import.meta.url), "utf8");
const billing = readDocument(/```yaml\n(.*?)```/s.exec(page)[1]).value;
const context = { price: 5 };
const declined = threw("card declined");

const outcomes = [...page.matchAll(/^\| `(FAIL|RETRY|TRANSITION)`(?: to `(\w+)`)? \|(.*)\|$/gm)].map(
  ([, action, target, cells]) => {
    const [attempts, seconds, status, currentNodeId, reason] = cells
      .split("|")
      .map((cell) => cell.replaceAll("`", "").trim());
    const resolution = { action, targetNodeId: target ?? null };
    return {
      action,
      resolution,
      attempts: Number(attempts),
      seconds: Number(seconds),
      instance: { status, currentNodeId, failureReason: reason || null },
    };
  },
);

describe("the manual page on error handling", () => {
  it("shows an outcome for each resolution", () => {
    expect(outcomes.map(({ action }) => action)).toEqual(["FAIL", "RETRY", "TRANSITION"]);
  });

  it.each(outcomes)("is right about $action in a durable run", ({ resolution, attempts, seconds, instance }) => {
    const run = Run.start(billing, { context, handler: "mine" });
    for (let attempt = 1; attempt <= attempts; attempt++) {
      if (attempt > 1) run.fire("retry charge");
      run.execute("charge", declined);
      run.handle("charge", resolution);
    }
    expect([run.instance, run.nowMs - START_MS]).toMatchObject([instance, seconds * 1000]);
  });

  it.each(outcomes)("is right about $action in stateless calls", async ({ resolution, attempts, instance }) => {
    const engine = new Engine(billing, { execute: () => declined, handle: () => resolution });
    let latest = await engine.start(context);
    while (latest.history.at(-1).retryAt) latest = await engine.call("retryNode", latest, "charge");
    expect([latest, engine.executed.length]).toMatchObject([instance, attempts]);
  });
});
