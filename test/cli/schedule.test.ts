import { expect, it } from "vitest";
import { ShiftedClock } from "../../src/cli/shifted-clock.js";
import { systemClock } from "../../src/cli/system.js";
import { documentAround } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { begin, sideflow, sideflowJson } from "./support.js";

const NIGHTLY = "--cron '30 2 * * *' --zone Europe/Berlin";

it("prints due times with no sidecar", async () => {
  const next = async (after) => (await sideflowJson(`schedule next ${NIGHTLY} --after ${after} --count 2`)).json;
  expect(await next("2027-03-27T12:00:00Z")).toEqual(["2027-03-28T01:00:00.000Z", "2027-03-29T00:30:00.000Z"]);
  expect(await next("2027-10-31")).toEqual(["2027-10-31T00:30:00.000Z", "2027-11-01T01:30:00.000Z"]);
  const refusal = await sideflow("schedule next --cron '0 0 30 2 *' --zone UTC");
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining("never comes") });
});

it("adds, lists, pauses, triggers, resumes and removes a schedule", async () => {
  const movableClock = new ShiftedClock(systemClock);
  movableClock.advance(Date.UTC(2090, 0, 1, 12) - Date.now());
  const { address, workflows, errors } = await startTestSidecar({ movableClock });
  const env = { SIDEFLOW_GRPC: address };
  const json = async (line) => (await sideflowJson(line, env)).json;
  const add = `schedule add nightly --workflow w ${NIGHTLY} --input '{"n":42.0}'`;
  expect((await json(add)).error.code).toBe("DEFINITION_NOT_FOUND");
  await workflows.registerWorkflow({ document: documentAround("human-task") });
  const { id, ...added } = await json(add);
  expect(added).toMatchObject({ overlap: "SKIP", catchUp: "LATEST", nextDueAt: "2090-01-02T01:30:00.000Z" });
  expect((await json(add)).id).toBe(id);
  expect((await json(`${add} --overlap allow`)).error.code).toBe("SCHEDULE_CONFLICT");
  expect((await json(`schedule add x --workflow w ${NIGHTLY} --input '{"schedule":1}'`)).error.message).toContain(
    "Rename",
  );
  expect((await json(`schedule add a@b --workflow w ${NIGHTLY}`)).error.code).toBe("INVALID_ARGUMENT");

  const watch = begin(`watch ${id}`, env);
  expect((await json("schedule pause nightly")).status).toBe("PAUSED");
  await json("clock advance 1d");
  await watch.waitFor(/SCHEDULE_TIME_SKIPPED .*2090-01-02T01:30.*PAUSED/);
  const { runId } = await json("schedule trigger nightly --key once");
  expect(await json("schedule trigger nightly --key once")).toEqual({ runId, created: false });
  expect((await sideflow(`get ${runId}`, env)).stdout).toContain('Context: {"n":42.0,"schedule":{"name":"nightly"');
  expect(await json("cancel --state WAITING --yes")).toMatchObject({ matched: 2, changed: 1, unchanged: 1 });

  await json("schedule resume nightly");
  await json("clock advance 1d");
  await watch.waitFor(/SCHEDULE_RUN_STARTED .*2090-01-03T01:30/);
  expect(await json("list --count --label sideflow.schedule=nightly")).toBe(2);
  expect((await sideflow("schedule list", env)).stdout).toMatch(
    /\nnightly +w +30 2 \* \* \* .* ACTIVE +2090-01-04T01:30/,
  );
  expect(await json(`get ${id}`)).toMatchObject({ kind: "SCHEDULE", result: { name: "nightly", input: { n: 42 } } });

  expect((await json("schedule remove nightly")).status).toBe("REMOVED");
  await watch.ended;
  expect([await json("schedule list"), (await json("schedule pause nightly")).error.code, errors]).toEqual([
    [],
    "SCHEDULE_NOT_FOUND",
    [],
  ]);
});
