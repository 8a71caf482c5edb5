import { expect, test } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { connectKit, refused } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { graph, node } from "../workflow/definition/build.js";
import { sideflow, sideflowJson } from "./support.js";

const waitingAt = (id) => writeJson(graph(`start>${id} ${id}>end`, { [id]: node(id, "human-task") }));

test("migrate gives every reason of a refusal, tries without changing, and moves one run or many", async () => {
  const sidecar = await startTestSidecar();
  const env = { SIDEFLOW_GRPC: sidecar.address };
  await sidecar.workflows.registerWorkflow({ document: waitingAt("old") });
  for (const runId of ["a", "b", "c"])
    await sidecar.workflows.startWorkflow({ workflow: { case: "name", value: "w" }, runId });
  await sidecar.workflows.registerWorkflow({ document: waitingAt("new") });
  const nodes = async () => (await sidecar.workflows.listTasks({})).tasks.map(({ info }) => info.nodeId).sort();
  const run = (line) => sideflow(`migrate ${line}`, env);

  expect(await sideflowJson("migrate a --to w", env)).toMatchObject({
    status: 1,
    json: { error: { code: "MIGRATION_REFUSED" }, diagnostics: [{ code: "NO_COUNTERPART", nodeId: "old" }] },
  });
  expect((await run("a --to w")).stderr.match(/has no human-task/g)).toHaveLength(1);
  expect(await run("a --to nothing")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("DEFINITION_NOT_FOUND"),
  });
  for (const map of ["old", "old=new --map old=x"]) expect((await run(`a --to w --map ${map}`)).status).toBe(2);
  expect((await run("a --to w --map old=new --dry-run")).stdout).toContain("Nothing was changed");
  expect((await run("--name w --to w --map old=new --dry-run")).stdout).toBe("3 would migrate\n");
  expect((await run("--name w --to w --map old=new")).status).toBe(2);
  expect(await nodes()).toEqual(["old", "old", "old"]);

  expect(await sideflowJson("migrate a --to w --map old=new", env)).toMatchObject({
    status: 0,
    json: { migrated: true },
  });
  expect((await run("--name w --to w --map old=new --yes")).stdout).toBe("2 migrated, 1 unchanged\n");
  expect(await nodes()).toEqual(["new", "new", "new"]);
});

test("only an operator may migrate", async () => {
  const token = "app-0123456789abcdef";
  const sidecar = await startTestSidecar({ tokens: [{ name: "app", role: "host", token }] });
  const call = connectKit(sidecar.address, { token }).recovery.migrateWorkflow({ runId: "r", name: "w" });
  expect(await refused(call)).toBe("PermissionDenied ROLE_REQUIRED");
});
