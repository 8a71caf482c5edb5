import { timestampMs } from "@bufbuild/protobuf/wkt";
import { TaskOutcome } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { startTestSidecar } from "../../support/sidecar.js";
import { graph, node } from "../../workflow/definition/build.js";
import { connectKit, documentAround, inline, refused, result } from "../support.js";

const outputs = [{ name: "approved", type: "boolean", required: true }];

const start = ({ workflows }, runId, config = {}) =>
  workflows.startWorkflow({ workflow: inline(documentAround("human-task", { outputs, ...config })), runId });
const answer = ({ workflows }, runId, actor, approved) =>
  workflows.completeNode({ runId, nodeId: "n", actor, reason: "seen", result: result({ approved }) });
const taskOf = async ({ workflows }, runId) => (await workflows.getTask({ runId, visitId: "1" })).task;

describe("a task", () => {
  it("is given with its deadline while open, and with its answers once closed", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, "r", { title: "'Pay?'", sideflow: { timeout: "PT1H", approvals: { required: 2 } } });
    const { openedAt, dueAt } = (await taskOf(sidecar, "r")).value;
    expect(timestampMs(dueAt) - timestampMs(openedAt)).toBe(3_600_000);
    await answer(sidecar, "r", "ann", true);
    await answer(sidecar, "r", "bob", false);
    expect((await taskOf(sidecar, "r")).value).toMatchObject({
      title: "Pay?",
      outcome: TaskOutcome.ANSWERED,
      outputJson: '{"approved":false}',
      answers: [
        { actor: "ann", reason: "seen", approved: true },
        { actor: "bob", approved: false },
      ],
    });
  });

  it("tells a timeout, a failure and a cancel from an answer", async () => {
    const sidecar = await startTestSidecar();
    const timed = { outputs, sideflow: { timeout: "PT0.001S" } };
    const routed = graph("start>n n>end", {
      n: node("n", "human-task", { outputs, sideflow: { ...timed.sideflow, onTimeout: "end" } }),
    });
    await sidecar.workflows.startWorkflow({ workflow: inline(routed), runId: "routed" });
    await start(sidecar, "late", timed);
    for (const runId of ["failed", "cancelled", "answered"]) await start(sidecar, runId);
    await sidecar.workflows.completeNode({ runId: "failed", nodeId: "n", result: result({}, "FAILED") });
    await sidecar.runs.cancelRun({ runId: "cancelled" });
    await answer(sidecar, "answered", "ann", true);
    const endingOf = async (runId) => {
      const { outcome, answers = [] } = (await taskOf(sidecar, runId)).value;
      return [TaskOutcome[outcome], ...answers.map(({ actor }) => actor)].join(" ");
    };
    await expect
      .poll(() => Promise.all(["routed", "late", "failed", "cancelled", "answered"].map(endingOf)))
      .toEqual(["TIMED_OUT", "TIMED_OUT", "FAILED", "STOPPED", "ANSWERED ann"]);
  });

  it("is not found at another visit, and has no fee unless it shows a payment", async () => {
    const sidecar = await startTestSidecar();
    await start(sidecar, "r");
    for (const visitId of ["0", "2", "-1", "", "1.0"])
      expect(await refused(sidecar.workflows.getTask({ runId: "r", visitId }))).toBe("NotFound TASK_NOT_FOUND");
    const preview = sidecar.workflows.previewTask({ runId: "r", visitId: "1" });
    expect(await refused(preview)).toBe("FailedPrecondition NOTHING_TO_APPROVE");
  });

  it("says beforehand that a token's answer would not count", async () => {
    const tokens = ["ann", "bob", "eve"].map((name) => ({ name, role: "operator", token: `${name}-0123456789abcdef` }));
    const { address } = await startTestSidecar({ tokens });
    const [ann, , eve] = tokens.map(({ token }) => connectKit(address, { token }));
    await start(eve, "r", { sideflow: { approvals: { required: 1, from: ["ann", "bob"] } } });
    const refusalFor = async ({ workflows }) => (await workflows.getTask({ runId: "r", visitId: "1" })).refusal;
    expect([await refusalFor(ann), await refusalFor(eve)]).toEqual(["", expect.stringContaining("from ann, bob")]);
  });
});

it("counts open tasks, and finds them by their text", async () => {
  const sidecar = await startTestSidecar();
  const { workflows } = sidecar;
  await start(sidecar, "a", { title: "'Refund Zoë'" });
  await start(sidecar, "b", { body: "For ZOË's order" });
  await start(sidecar, "c");
  await workflows.claimTask({ runId: "c", nodeId: "n", actor: "ann" });
  const filters = [{}, { claimedBy: "" }, { claimedBy: "ann" }, { workflow: "w", runId: "a" }, { workflow: "other" }];
  const counts = await Promise.all(filters.map(async (filter) => (await workflows.countTasks({ filter })).count));
  expect(counts).toEqual([3n, 2n, 1n, 1n, 0n]);
  const first = await workflows.listTasks({ search: "zoë", pageSize: 1 });
  const rest = await workflows.listTasks({ search: "zoë", pageToken: first.nextPageToken });
  expect([...first.tasks, ...rest.tasks].map(({ runId }) => runId)).toEqual(["a", "b"]);
});
