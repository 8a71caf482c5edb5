import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_POLICY } from "../../src/txflow/compile/policy.js";
import { attachHost, waitsOf } from "../api/support.js";
import { devnetAccountSigner, site, startDevnet, treasurySigner } from "../faults/support.js";
import { ADA, flow, payment, STAGING, step, TREASURY } from "../runtime/execution/world.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { scratchFolder } from "../support/process.js";
import { newDatabase, query } from "./databases.js";
import { endOf, itemsFor, startChainFleet, startFlow, stateOf, untilListed } from "./fleet.js";

const QUICK = { confirmation: { min_confirmations: 1, check_interval: "50ms" } };
const attachTreasury = (sidecar, approve = () => true) =>
  attachHost(sidecar, { resources: { [TREASURY]: treasurySigner(approve) } });

it("pays with a signer that is attached only elsewhere", async () => {
  const { sidecars, paidTo } = await startChainFleet(2);
  const [here, there] = sidecars;
  await startFlow(here, paymentFlow());
  await expect.poll(() => waitsOf(there, "run")).toMatchObject([{ kind: "HOST", subject: TREASURY }]);
  await attachTreasury(there);
  expect([await endOf(here), paidTo("supplier")]).toEqual(["COMPLETED", [5 * ADA]]);
});

it("builds a transaction whose two signers are attached to two other sidecars", async () => {
  const { sidecars, paidTo } = await startChainFleet(3);
  const [here, there, yonder] = sidecars;
  const signed = [];
  await attachTreasury(there, () => signed.push("treasury") > 0);
  const staging = devnetAccountSigner("staging", () => signed.push("staging") > 0);
  await attachHost(yonder, { resources: { [STAGING]: staging } });
  const context = { fee_payer_ref: STAGING, signers: [{ ref: TREASURY }, { ref: STAGING }] };
  await startFlow(here, flow([step("pay", TREASURY, { intents: [payment("supplier", 5 * ADA)] }, {}, context)], QUICK));
  expect([await endOf(here), paidTo("supplier")]).toEqual(["COMPLETED", [5 * ADA]]);
  expect(signed.sort()).toEqual(["staging", "treasury"]);
});

it("previews and pays a payout on a sidecar that has no signer", async () => {
  const { sidecars, paidTo } = await startChainFleet(2);
  const [here, there] = sidecars;
  await attachTreasury(there);
  await untilListed(here, 1);
  const payoutId = (await here.payouts.draftPayout({ key: "k", fromRef: TREASURY })).payout.id;
  await there.payouts.addPayoutItems({ payoutId, items: itemsFor("staff", [2 * ADA, 3 * ADA]) });
  await here.payouts.sealPayout({ payoutId, itemCount: 2 });
  const { digest, ...preview } = await here.payouts.previewPayout({ payoutId });
  expect(preview).toMatchObject({ itemCount: 2, transactionCount: 1, shortfall: [] });
  const executions = await Promise.all(sidecars.map(({ payouts }) => payouts.executePayout({ payoutId, digest })));
  expect(executions.map(({ started }) => started).sort()).toEqual([false, true]);
  expect([await endOf(here, payoutId), paidTo("staff").sort()]).toEqual(["COMPLETED", [2 * ADA, 3 * ADA]]);
});

it("pays each of the same payments that three sidecars build at once from one coin", async () => {
  const { sidecars, paidTo } = await startChainFleet(3);
  for (const sidecar of sidecars) await attachTreasury(sidecar);
  const payments = [...sidecars, ...sidecars].map(async (sidecar, index) => {
    await startFlow(sidecar, paymentFlow(), { executionId: `run-${index}` });
    return endOf(sidecar, `run-${index}`);
  });
  expect([await Promise.all(payments), paidTo("supplier")]).toEqual([
    Array(6).fill("COMPLETED"),
    Array(6).fill(5 * ADA),
  ]);
});

describe("a spending identity that another sidecar's execution has", () => {
  async function contend(spendingContention) {
    const catalog = [{ ref: TREASURY, capabilities: ["SPEND", "SIGN"], spendingIdentity: "treasury" }];
    const fleet = await startChainFleet(2, { catalog, policy: { ...DEFAULT_POLICY, spendingContention } });
    const [here, there] = fleet.sidecars;
    await startFlow(here, paymentFlow(), { executionId: "first" });
    await expect.poll(() => stateOf(there, "first")).toBe("RUNNING");
    await startFlow(there, paymentFlow());
    return { ...fleet, there };
  }

  it("turns an execution away under REJECT", async () => {
    const { run } = await (await contend("REJECT")).there.runs.awaitRun({ runId: "run" });
    expect(run.detail.value.error.code).toBe("TXFLOW_RESOURCE_BUSY");
  });

  it("is waited for under SERIALIZE", async () => {
    const { there, paidTo } = await contend("SERIALIZE");
    expect(await stateOf(there)).toBe("QUEUED");
    const signedFor = [];
    await attachTreasury(there, ({ runId }) => signedFor.push(runId) > 0);
    expect([await endOf(there), signedFor, paidTo("supplier").length]).toEqual(["COMPLETED", ["first", "run"], 2]);
  });
});

describe("sensitive values", () => {
  const VALUES = { memo: "Planted-Value-4711", note: "Planted-Value-0815" };
  const sensitive = { type: "string", required: true, sensitive: true };
  const metadata = { type: "metadata", metadata: '{"674": {"msg": ["${{ inputs.memo }}", "${{ inputs.note }}"]}}' };
  const document = flow([step("pay", TREASURY, { intents: [payment("supplier", 5 * ADA), metadata] })], QUICK, {
    parameters: { memo: sensitive, note: sensitive },
  });
  const request = {
    bindingsJson: JSON.stringify(VALUES),
    secureBindingRefs: { memo: "secret://memo", note: "secret://note" },
  };
  const keeperOf = (...names) => ({
    secrets: Object.fromEntries(names.map((name) => [`secret://${name}`, () => VALUES[name]])),
  });

  /** Gives three sidecars, none of which has seen the values of the execution that waits. */
  async function inherit() {
    const fleet = await startChainFleet(4);
    const [gone, ...heirs] = fleet.sidecars;
    await startFlow(gone, document, request);
    await gone.stop();
    return { ...fleet, heirs };
  }

  it("are asked for where their host is attached, and never pass through the store", async () => {
    const { heirs, url, devnet } = await inherit();
    // Letters are deleted as they are read.
    await query(
      url,
      `create table public.copies (body text);
      create function public.copy() returns trigger language plpgsql as
        'begin insert into public.copies values (new.body); return null; end';
      create trigger copy after insert on sideflow.letters for each row execute function public.copy()`,
    );
    await attachHost(heirs[1], keeperOf("memo", "note"));
    await attachTreasury(heirs[2]);
    expect(await endOf(heirs[0])).toBe("COMPLETED");
    expect(devnet.truth.transactions()[0].cbor).toContain(Buffer.from(VALUES.memo).toString("hex"));
    const dumps = await query(url, "select schema_to_xml(unnest(array['public', 'sideflow']), true, false, '') as xml");
    expect(dumps.map(({ xml }) => [xml.includes("secret://memo"), xml.includes("describe")])[0]).toEqual([false, true]);
    expect(dumps[1].xml).toContain("secret://memo");
    expect(JSON.stringify(dumps)).not.toContain("Planted-Value");
  });

  it("fail the step, and say why, if their hosts are attached to different sidecars", async () => {
    const { heirs, paidTo } = await inherit();
    await attachHost(heirs[1], keeperOf("memo"));
    await attachHost(heirs[2], keeperOf("note"));
    await attachTreasury(heirs[0]);
    const { run } = await heirs[0].runs.awaitRun({ runId: "run" });
    expect([run.detail.value.error?.message, paidTo("supplier")]).toEqual([
      expect.stringContaining("are attached to different sidecars"),
      [],
    ]);
  });

  it("are refused without a key file, and with one a repeat is known to every sidecar", async () => {
    const [store, { flags }] = await Promise.all([newDatabase(), startDevnet()]);
    const keyFile = join(scratchFolder(), "shared.key");
    writeFileSync(keyFile, "k".repeat(32));
    const keyed = { store, flags: [...flags, "--key-file", keyFile, "--settings-version", "2"] };
    const places = [site({ store, flags }), site(keyed), site(keyed)];
    for (const place of places) await place.start();
    const results = [];
    for (const { client } of places) {
      results.push((await startFlow(client, document, { ...request, keyNamespace: "n", key: "k" })).result);
    }
    expect(results.map(({ error }) => error?.code)).toEqual(["TXFLOW_SECRET_KEY_REQUIRED", undefined, undefined]);
    expect((await places[0].client.runs.listRuns({})).runs).toHaveLength(1);
  });
});
