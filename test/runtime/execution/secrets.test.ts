import { expect, test } from "vitest";
import { testStoreHas } from "../../support/stores.js";
import { ADA, flow, openWorld, payment, step, TREASURY } from "./world.js";

const SECRET = "Planted-Value-4711";
const REF = "secret://memo";
const parameters = { memo: { type: "string", required: true, sensitive: true } };
const memo = { type: "metadata", metadata: '{"674": {"msg": ["${{ inputs.memo }}"]}}' };
const steps = ["one", "two"].map((id) => step(id, TREASURY, { intents: [payment(id, 2 * ADA), memo] }));
const document = flow(steps, {}, { parameters });
const request = { executionId: "mine", bindings: { memo: SECRET }, secureBindingRefs: new Map([["memo", REF]]) };

const gives = (world, value) =>
  world.hosts.attach("resource", REF, { resolve: async () => ({ kind: "resolved", value }) });
const storeHas = ({ path }, text) => testStoreHas(path, text);

async function restartedInFirstStep() {
  const world = await openWorld({ onDisk: true });
  await world.start(document, request);
  await world.restart();
  await world.untilEvent("mine", "STEP_STARTED", "two");
  return world;
}

test("a sensitive value is stored nowhere, and is asked of the host after a restart", async () => {
  const world = await restartedInFirstStep();
  expect(await world.waits("mine")).toMatchObject([{ kind: "HOST", subject: REF }]);
  gives(world, SECRET);
  expect((await world.finish("mine")).state).toBe("COMPLETED");
  expect(world.devnet.truth.transactions()[1].cbor).toContain(Buffer.from(SECRET).toString("hex"));
  expect([await storeHas(world, REF), await storeHas(world, SECRET)]).toEqual([true, false]);
});

test("another value than the first is not used", async () => {
  const world = await restartedInFirstStep();
  gives(world, "something else");
  expect(await world.finish("mine")).toMatchObject({ state: "RECOVERY_REQUIRED", error: { stepId: "two" } });
  await world.request(document, request);
  await world.engine.resume("mine");
  expect((await world.finish("mine")).state).toBe("COMPLETED");
});

test("it is cut out of what a signer, a node or the builder says", async () => {
  const world = await openWorld({ onDisk: true });
  const messageOf = async (text) => {
    const { result } = await world.request(text, { ...request, executionId: undefined });
    return (result.error ?? (await world.finish(result.executionId)).error).message;
  };
  world.devnet.faults.rejectNextSubmit(`bad ${Buffer.from(SECRET).toString("hex")}`);
  expect(await messageOf(document)).toMatch(/bad \*\*\*$/);
  world.attach(TREASURY, { sign: async () => ({ kind: "refused", reason: `I do not sign ${SECRET}` }) });
  expect(await messageOf(document)).toMatch(/I do not sign \*\*\*$/);
  const asAddress = flow(
    [step("one", TREASURY, { intents: [payment("${{ inputs.memo }}", 2 * ADA)] })],
    {},
    { parameters },
  );
  expect(await messageOf(asAddress)).toContain("***");
  expect(await storeHas(world, SECRET)).toBe(false);
});

test.each([
  ["no reference", document, new Map(), "TXFLOW_SECURE_BINDING_REFERENCE_REQUIRED"],
  [
    "a reference for another name",
    document,
    new Map([
      ["memo", REF],
      ["other", REF],
    ]),
    "TXFLOW_SECURE_BINDING_REFERENCE_INVALID",
  ],
  [
    "a use inside a resource reference",
    document.replaceAll(TREASURY, "account://${{ inputs.memo }}"),
    request.secureBindingRefs,
    "TXFLOW_COMPILATION_FAILED",
  ],
])("a start with %s is refused", async (_, text, secureBindingRefs, code) => {
  const { result } = await (await openWorld()).request(text, { ...request, secureBindingRefs });
  expect(result.error.code).toBe(code);
  expect(JSON.stringify(result).toLowerCase()).not.toContain(SECRET.toLowerCase());
});
