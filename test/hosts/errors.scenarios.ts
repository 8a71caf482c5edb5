import { ErrorPhase } from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { deadEnd, inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { attachHost, callStateless } from "./support/programs.js";
import { startSidecar } from "./support/sidecar.js";

const LACKS_OUTPUT = { actionType: "echo", outputs: [{ name: "receipt", required: true }] };
const BAD_INPUT = { actionType: "echo", inputs: { total: "1 % 0" } };

const thrown = (start, cause = undefined) => ({
  type: expect.stringMatching(/\S/),
  message: expect.stringMatching(`^${start}`),
  ...(cause && { cause }),
});

describe.each(KITS)("$name: errors", (kit) => {
  async function start() {
    const sidecar = await startSidecar();
    return { sidecar, host: await attachHost(kit, sidecar) };
  }

  it("reports a thrown error with its causes, a malformed result and a handler that throws", async () => {
    const { sidecar } = await start();
    const threw = await sidecar.runWorkflow(inSequence("throw"));
    expect(threw.state).toBe("FAILED");
    expect(threw.error.phase).toBe(ErrorPhase.EXECUTION);
    expect(threw.error.cause).toMatchObject(thrown("outer", thrown("middle", thrown("inner"))));
    expect(threw.error.cause.cause.cause.cause).toBeUndefined();

    const malformed = await sidecar.runWorkflow(inSequence("malformed"));
    expect(malformed.error).toMatchObject({ phase: ErrorPhase.RESULT_VALIDATION, field: "status" });

    const { error } = await sidecar.runWorkflow(inSequence("fail"), { errorHandler: "throwing" });
    expect(error).toMatchObject({ phase: ErrorPhase.ERROR_HANDLER, cause: thrown("handler broke") });
    expect(error.suppressed).toMatchObject({ phase: ErrorPhase.EXECUTION, nodeId: "fail" });
  });

  it("shows a structured handler each error, but not a fatal fault", async () => {
    const { sidecar, host } = await start();
    const options = { errorHandler: "structured" };
    const fatal = await sidecar.runWorkflow(inSequence("fatal"), options);
    expect(fatal).toMatchObject({ state: "FAILED", failureReason: expect.stringContaining("out of luck") });

    for (const workflow of [
      ...["throw", "fail", "malformed", LACKS_OUTPUT, BAD_INPUT].map((a) => inSequence(a)),
      deadEnd(),
    ]) {
      expect(await sidecar.runWorkflow(workflow, options)).toMatchObject({
        state: "COMPLETED",
        currentNodeId: "repair",
      });
    }
    await expect.poll(() => host.lines("handled")).toHaveLength(6);
    expect(host.lines("handled")).toEqual([
      "EXECUTION throw - - same",
      "EXECUTION fail - FAILED -",
      "RESULT_VALIDATION malformed status - -",
      "OUTPUT_VALIDATION echo receipt COMPLETED -",
      "INPUT_RESOLUTION echo total - other",
      expect.stringMatching(/^EDGE_SELECTION echo - \S+ -$/),
    ]);
  });

  it("gives a legacy handler what it has always had", async () => {
    const { sidecar, host } = await start();
    const options = { errorHandler: "legacy" };
    for (const action of ["throw", "fail", "malformed", LACKS_OUTPUT, BAD_INPUT, "unprovidable"]) {
      const repaired = await sidecar.runWorkflow(inSequence(action), options);
      expect(repaired).toMatchObject({ state: "COMPLETED", currentNodeId: "repair" });
    }
    expect((await sidecar.runWorkflow(deadEnd(), options)).error.phase).toBe(ErrorPhase.EDGE_SELECTION);
    await host.waitFor(/^no-edge echo$/m);
    expect(host.lines("node-error")).toEqual([
      "throw - same",
      "fail FAILED -",
      "malformed - workflow-error",
      "echo COMPLETED workflow-error",
      "echo - workflow-error",
      "unprovidable - workflow-error",
    ]);
  });

  it("serves its own stateless calls, with listeners in order though the first throws", async () => {
    const sidecar = await startSidecar();
    const [repaired, failed, fatal] = await Promise.all([
      callStateless(kit, sidecar, inSequence("echo", "throw"), "structured"),
      callStateless(kit, sidecar, inSequence("fail"), "fail"),
      callStateless(kit, sidecar, inSequence("fatal"), "structured"),
    ]);
    const opening = (nodeId) => ["first", "started", "entered start", `followed to-${nodeId}`, `entered ${nodeId}`];
    const instance = (status) => expect.stringMatching(`^instance {.*"status":"${status}"`);
    expect(repaired).toEqual({
      status: 0,
      lines: [
        ...[...opening("echo"), "left echo COMPLETED", "followed to-throw", "entered throw"],
        ...["handled EXECUTION throw - - same", "entered repair", "completed", instance("completed")],
      ],
    });
    expect(failed).toEqual({ status: 0, lines: [...opening("fail"), "failed EXECUTION", instance("failed")] });
    expect(fatal).toEqual({ status: 1, lines: [...opening("fatal"), "error HOST_FATAL"] });
  });
});
