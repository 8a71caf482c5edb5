import { completed } from "@sideflow/sdk";
import { expect, it } from "vitest";
import { attachHost, waitsOf } from "../api/support.js";
import { graph, node } from "../workflow/definition/build.js";
import { endOf, start, startFleet } from "./fleet.js";

it("undoes the items that a sidecar did before it stopped, newest first, after a cancel on each of two others", async () => {
  const [first, second, third] = await startFleet(3);
  const inputs = { id: "context.order.id" };
  const sideflow = {
    forEach: { items: "context.orders", as: "order", collect: "results" },
    compensate: { actionType: "release", inputs },
  };
  const reserve = node("reserve", "action", { actionType: "reserve", inputs, sideflow });
  // Long enough that the context is stored apart from the run's state.
  const orders = Array.from({ length: 40 }, (_, id) => ({ id, note: "x".repeat(200) }));
  const released = [];
  function release({ inputs }) {
    released.push(Number(inputs.id));
    return completed();
  }
  await attachHost(second, { executors: { reserve: () => completed(), release } });
  const source = graph("start>reserve reserve>ask ask>end", { reserve, ask: node("ask", "human-task") });
  await start(first, source, { contextJson: JSON.stringify({ orders }) });
  await expect.poll(() => waitsOf(first, "run")).toMatchObject([{ kind: "TASK" }]);
  await first.stop();

  await Promise.all([second, third].map(({ runs }) => runs.cancelRun({ runId: "run" })));
  expect([await endOf(third), released]).toEqual(["CANCELLED", orders.map(({ id }) => id).toReversed()]);
  expect([second, third].flatMap(({ errors }) => errors)).toEqual([]);
});
