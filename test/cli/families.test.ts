import { completed, failed } from "@sideflow/sdk";
import { expect, it } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { attachHost } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { sideflow } from "./support.js";

const task = (id) => node(id, "human-task");
const runsInner = node("sub", "action", { actionType: "sideflow.workflow", sideflow: { workflow: "inner" } });

async function setUp(inner, outer) {
  const sidecar = await startTestSidecar();
  const cli = async (line) => (await sideflow(line, { SIDEFLOW_GRPC: sidecar.address })).stdout;
  const register = (source, id) => sidecar.workflows.registerWorkflow({ document: writeJson(source(id)) });
  await register(inner, "inner");
  await register(outer, "outer");
  await cli("start --workflow outer --id run --label team=red");
  const untilCount = (flags, count) => expect.poll(() => cli(`list --count ${flags}`)).toBe(`${count}\n`);
  return { sidecar, cli, register, untilCount };
}

it("shows what a run's child is waiting for", async () => {
  const { cli } = await setUp(
    (id) => graph("start>a a>end", {}, { id }),
    (id) => graph("start>sub sub>end", { sub: runsInner }, { id }),
  );
  await expect.poll(() => cli("get run")).toMatch(/Waiting for the child run .*\nWaiting for a host .*"work"\n$/);
});

it("migrates a sub-workflow that only inherited the label to nothing but its own workflow", async () => {
  const inner = (id) => graph("start>ask ask>end", { ask: task("ask") }, { id });
  const outer = (last) => (id) =>
    graph(
      `start>sub sub>ask ask>${last} ${last}>end`,
      { sub: runsInner, ask: task("ask"), [last]: task(last) },
      { id },
    );
  const { cli, register, untilCount } = await setUp(inner, outer("old"));
  await untilCount("--waiting-for task", 1);
  await register(outer("new"), "outer");
  expect(await cli("migrate --label team=red --to outer --yes")).toBe("1 migrated, 1 unchanged\n");
  expect(await cli("list --count --name inner")).toBe("1\n");
  expect(await cli("migrate --name inner --to outer --dry-run")).toBe("1 would migrate\n");
});

it("retries the stuck compensation of a sub-workflow, although its parent needs attention too", async () => {
  const a = node("a", "action", { actionType: "ok", sideflow: { compensate: { actionType: "undo" } } });
  const { sidecar, cli, untilCount } = await setUp(
    (id) => graph("start>a a>b b>end", { a }, { id }),
    (id) => graph("start>sub sub>end", { sub: runsInner }, { id }),
  );
  const answers = [failed({}), completed({})];
  await attachHost(sidecar, {
    executors: { ok: () => completed({}), work: () => failed({}), undo: () => answers.shift() },
  });
  await untilCount("--attention", 2);
  expect(await cli("retry --attention --yes")).toBe("1 reopened, 1 unchanged\n");
  await untilCount("--state failed", 2);
  expect(answers).toEqual([]);
});
