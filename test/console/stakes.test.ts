import { create } from "@bufbuild/protobuf";
import { afterEach, expect, it, vi } from "vitest";
import { RunKind, RunSchema } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";

// The console's clients take their address from the page.
vi.stubGlobal("location", { href: "http://localhost/" });
const { api } = await import("../../src/console/data/api.js");
const { stakesOfRun } = await import("../../src/console/actions/stakes.js");
vi.unstubAllGlobals();
afterEach(() => vi.restoreAllMocks());

it.each([
  [20, false],
  [21, true],
])("says whether a workflow with %i failed payments owes more than it has added up", async (length, isPartial) => {
  const receipt = { item: { amounts: [{ unit: "lovelace", quantity: 1n }] } };
  const payment = { kind: RunKind.PAYMENT, state: RunState.FAILED, detail: { case: "payment", value: { receipt } } };
  const children = Array.from({ length }, (_, n) => create(RunSchema, { id: `p-${n}`, ...payment }));
  const all = [create(RunSchema, { id: "w", kind: RunKind.WORKFLOW, state: RunState.FAILED }), ...children];
  vi.spyOn(api.runs, "getRun").mockImplementation(async ({ runId }) => ({ run: all.find(({ id }) => id === runId) }));
  vi.spyOn(api.runs, "listRuns").mockResolvedValue({ runs: children });
  expect(await stakesOfRun("w", new AbortController().signal)).toMatchObject({ itemCount: 20, isPartial });
});
