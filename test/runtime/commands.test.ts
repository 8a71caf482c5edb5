import { describe, expect, test } from "vitest";
import { oneStep, openWorld, TREASURY } from "./execution/world.js";

const refusing = { sign: async () => ({ kind: "refused", reason: "no" }) };

async function failedExecution() {
  const world = await openWorld();
  world.attach(TREASURY, refusing);
  const id = await world.start(oneStep());
  world.attach(TREASURY, { sign: () => new Promise(() => {}) });
  return { world, id };
}

describe("a request id", () => {
  test("that has resumed a run cannot pass for a cancel", async () => {
    const { world, id } = await failedExecution();
    await world.engine.resume(id, { requestId: "one" });
    await expect(world.engine.cancel(id, { requestId: "one" })).rejects.toMatchObject({ code: "REQUEST_CONFLICT" });
    expect(await world.engine.cancel(id, { requestId: "two" })).toBe("REQUESTED");
  });

  test("gets its first reply again, and changes nothing", async () => {
    const { world, id } = await failedExecution();
    await world.engine.resume(id);
    const caller = { requestId: "stop", actor: "ada", reason: "because" };
    expect(await world.engine.cancel(id, caller)).toBe("REQUESTED");
    await world.engine.resume(id);
    expect(await world.engine.cancel(id, caller)).toBe("REQUESTED");
    const cancels = (await world.events(id)).filter(({ type }) => type === "EXECUTION_CANCELLED");
    expect(cancels).toMatchObject([{ actor: "ada", reason: "because" }]);
  });
});

test("a command that a kind of run does not take is refused by name", async () => {
  const { world, id } = await failedExecution();
  await expect(world.workflows.command(id, { kind: "retry" }, {})).rejects.toMatchObject({ code: "WRONG_RUN_KIND" });
});
