import { expect, test } from "vitest";
import { addressFromBytes } from "../../../src/cardano/address-bytes.js";
import { scriptHash } from "../../../src/cardano/output-cbor.js";
import { fromHex } from "../../../src/cardano/raw-cbor.js";
import { PASSES } from "../../support/script-spend.js";
import { ADA, flow, openWorld, payment, step, TREASURY } from "./world.js";

const script = PASSES.plutusV3;
const publish = (index) => ({ select: { output_index: index }, expect: "exactly_one" });
const lock = {
  ...payment("nobody", 10 * ADA),
  address: addressFromBytes(fromHex(`70${scriptHash(script)}`)),
  datum: { int: 1 },
};
const carry = { ...payment("library", 10 * ADA), script_ref_bytes: `820346${script.cbor}` };
const outputOf = (output) => [{ flow_output: { step: "lock", output } }];

test.each(["SEQUENTIAL", "PIPELINED", "BATCH"])(
  "a %s flow spends from a script that its first step both pays and publishes",
  async (mode) => {
    const world = await openWorld();
    const inputs = [
      { type: "script_collect_from", utxo_refs: outputOf("locked"), redeemer: { int: 1 } },
      { type: "reference_input", refs: outputOf("script") },
    ];
    const steps = [
      step("lock", TREASURY, { intents: [lock, carry] }, { outputs: { locked: publish(0), script: publish(1) } }),
      step("unlock", TREASURY, { inputs, intents: [payment("supplier", 5 * ADA)] }, { funding_from: ["lock"] }),
    ];
    const { state, error } = await world.finish(await world.start(flow(steps, { mode })));
    expect([state, error, world.devnet.truth.utxosAt(lock.address)]).toEqual(["COMPLETED", undefined, []]);
  },
);
