/** The builder's rules, as `sidecar.ts` gives them to it. `run` and `dev` start their sidecars there too. */
import { describe, expect, it } from "vitest";
import { addressFromBytes } from "../../src/cardano/address-bytes.js";
import { scriptHash } from "../../src/cardano/output-cbor.js";
import { fromHex } from "../../src/cardano/raw-cbor.js";
import { accountAddress, describeAccount } from "../../src/devnet/accounts.js";
import { DEFAULT_POLICY } from "../../src/txflow/compile/policy.js";
import { startChainSidecar } from "../support/chain-sidecar.js";
import { compiled } from "../txflow/document/flows.js";
import { paidTo, payment, SHOP, txFlow } from "./documents.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

const HASH = "5c".repeat(28);
const scriptAddress = (hash) => addressFromBytes(fromHex(`70${hash}`));

describe("a run", () => {
  it("is refused whole if a later step pays less than the minimum ada", async () => {
    inFolder({ doc: txFlow({ steps: [payment("first", SHOP, 3_000_000), payment("second", SHOP, 75)] }) });
    const { status, stderr, json } = await sideflowJson("run doc");
    expect([status, json.steps]).toEqual([1, []]);
    expect(stderr).toContain(`pays 75 lovelace to ${SHOP}, which is below the ledger's minimum`);
  });

  it("pays no script without a datum", async () => {
    inFolder({ doc: txFlow({ steps: [payment("pay", scriptAddress(HASH), 3_000_000)] }) });
    expect(await sideflow("run doc")).toMatchObject({ status: 1, stdout: expect.stringContaining("has no datum") });
  });

  it("pays a script that datumlessScripts lists", async () => {
    const doc = txFlow({ steps: [payment("pay", scriptAddress(HASH), 3_000_000)] });
    inFolder({ doc, settings: `datumlessScripts: [${HASH}]` });
    expect(paidTo(scriptAddress(HASH), (await sideflowJson("run doc --config settings")).json)).toEqual([3_000_000]);
  });

  it("keeps to policy.maxFeeLovelace", async () => {
    inFolder({ doc: txFlow(), settings: "policy: { maxFeeLovelace: 160000 }" });
    const { status, json } = await sideflowJson("run doc --config settings");
    expect([status, json.error.message]).toEqual([1, expect.stringContaining("policy.maxFeeLovelace allows 160000")]);
  });

  it("counts a mint's output before a later payment, for a step that spends it by name", async () => {
    const mint = { ...payment("mint", SHOP, 4_000_000), outputs: {} };
    mint.outputs.badge = { select: { output_index: 0 }, expect: "exactly_one" };
    const assets = [{ name: "Badge", value: 1 }];
    const receiver = accountAddress("treasury");
    mint.transaction.tx.intents.unshift({ type: "minting", policy_ref: "policy://badges", assets, receiver });
    const spend = payment("spend", SHOP, 2_000_000);
    spend.transaction.tx.inputs = [
      { type: "collect_from", refs: [{ flow_output: { step: "mint", output: "badge" } }] },
    ];
    inFolder({ doc: txFlow({ steps: [mint, spend] }) });
    const { status, json } = await sideflowJson("run doc");
    expect([status, paidTo(SHOP, json)]).toEqual([0, [4_000_000, 2_000_000]]);
  });
});

it("lets a payout pay the scripts that the backend knows to be native, and those that are listed", async () => {
  const { payouts, devnet } = await startChainSidecar({ datumlessScripts: [HASH] });
  const { script } = describeAccount("policy://club");
  devnet.seed.outputs([{ address: SHOP, lovelace: 5_000_000n, referenceScript: script }]);
  const items = [HASH, scriptHash(script), "6d".repeat(28)].map((hash) => ({
    id: hash,
    address: scriptAddress(hash),
    amounts: [{ unit: "lovelace", quantity: 3_000_000n }],
  }));
  const { payout } = await payouts.draftPayout({ key: "scripts", fromRef: "account://treasury" });
  const { problems } = await payouts.addPayoutItems({ payoutId: payout.id, items });
  expect(problems).toMatchObject([{ index: 2, message: expect.stringContaining("has no datum") }]);
});

it("keeps the fee's ceiling out of a flow's fingerprint", () => {
  const fingerprintAt = (maxFeeLovelace) =>
    compiled(JSON.stringify(txFlow()), { policy: { maxFeeLovelace } }).plan.fingerprint;
  expect(fingerprintAt(9_000_000n)).toBe(fingerprintAt(DEFAULT_POLICY.maxFeeLovelace));
});
