import { writeFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../src/cli/system.js";
import { devnetSigner } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { startTestSidecar } from "../support/sidecar.js";
import { node } from "../workflow/definition/build.js";
import { APPROVAL, line, paidTo, SHOP, txFlow } from "./documents.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

const APPROVE = `approve --output '{"approved": true}'`;

async function withSidecar(files, options) {
  inFolder({ task: line(APPROVAL), done: line(), ...files });
  const sidecar = await startTestSidecar(options);
  const env = { SIDEFLOW_GRPC: sidecar.address };
  return { sidecar, env, text: (command) => sideflow(command, env), call: (command) => sideflowJson(command, env) };
}

async function withDevnet(flow = txFlow()) {
  const devnet = new Devnet({ clock: systemClock, blockIntervalMs: 10 });
  onTestFinished(() => devnet.close());
  return { devnet, ...(await withSidecar({ flow }, { chain: devnet, localSigner: devnetSigner })) };
}

describe("workflows", () => {
  it("are started once for a key, and say what they wait for", async () => {
    const { call } = await withSidecar();
    const { status, json } = await call(`start task --key k --input '{"n": 1}'`);
    expect([status, json.instance.context, json.state]).toEqual([0, { n: 1 }, "WAITING"]);
    expect(json.waitingFor).toMatchObject([{ kind: "TASK", nodeId: "approve", dueAt: null }]);
    expect((await call(`get ${json.id}`)).json).toEqual(json);
    expect(await call(`start task --key k --input '{"n": 1}'`)).toMatchObject({
      json,
      stderr: expect.stringContaining("nothing new"),
    });
    expect(await call("start task --key k")).toMatchObject({ status: 1, json: { error: { code: "START_CONFLICT" } } });
  });

  it("give 3 if the wait for them runs out, whether it is short or nothing", async () => {
    const { call } = await withSidecar();
    for (const wait of ["1ms", "0s"])
      expect(await call(`start task --wait ${wait}`)).toMatchObject({ status: 3, json: { state: "WAITING" } });
    expect((await call("start done --wait 1m")).status).toBe(0);
  });

  it("are registered, and started by name", async () => {
    const { call } = await withSidecar({ bad: { ...line(), edges: [] } });
    expect((await call("register done")).json).toEqual({
      name: "line",
      digest: expect.stringMatching(/^[0-9a-f]{64}$/),
    });
    expect(await call("register bad")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^bad:1:\d+: error /m),
    });
    expect((await call("start --workflow line --wait 1m")).json.instance.status).toBe("completed");
  });

  it("take one good answer to a task, and log who gave it", async () => {
    const { call, text } = await withSidecar();
    await call("start task --id r");
    expect((await call("tasks")).json).toMatchObject([{ runId: "r", info: { title: "Approve it", inputs: {} } }]);
    expect((await call("complete r approve")).status).toBe(1);
    expect(await call(`complete r ${APPROVE} --actor ada --reason fine`)).toMatchObject({
      status: 0,
      json: { state: "COMPLETED" },
    });
    expect(await call(`complete r ${APPROVE}`)).toMatchObject({
      status: 1,
      json: { error: { code: "ALREADY_TERMINAL" } },
    });
    expect((await text("watch r")).stdout).toContain("NODE_COMPLETED approve by ada (fine)\n");
  });

  it("receive a message, which counts once", async () => {
    const { call } = await withSidecar({ receiver: line(node("r", "receive-event")) });
    await call("start receiver --id r");
    expect((await call(`publish '{"type": "paid"}' --id m`)).json).toEqual({ id: "m", created: true });
    expect((await call(`publish '{"type": "paid"}' --id m`)).json).toEqual({ id: "m", created: false });
    expect((await call("watch r")).json.at(-1).type).toBe("WORKFLOW_COMPLETED");
  });

  it("are cancelled", async () => {
    const { call, text } = await withSidecar();
    await call("start task --id r");
    expect((await call("cancel r")).json).toEqual({ id: "r", outcome: "REQUESTED" });
    expect(await text("cancel r")).toMatchObject({ status: 0, stdout: "Run r had ended already\n" });
    expect((await text("watch r")).status).toBe(1);
    expect(await text("cancel x")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^sideflow: .*\(RUN_NOT_FOUND\)\n$/),
    });
  });

  it("are retried, or redirected, once they have failed", async () => {
    const { call } = await withSidecar();
    await call("start task --id r");
    expect(await call("complete r approve --failed")).toMatchObject({
      status: 1,
      json: { error: { phase: "EXECUTION" } },
    });
    expect((await call("list --attention")).json).toMatchObject([{ id: "r", state: "FAILED" }]);
    expect((await call("retry r")).json.state).toBe("WAITING");
    await call("complete r approve --failed");
    expect((await call("retry r --redirect end")).json.state).toBe("COMPLETED");
  });

  it("say why they need attention, until that is dismissed with a reason", async () => {
    const { call, text } = await withSidecar();
    await call("start task --id r");
    await call("complete r approve --failed");
    const { code, message } = (await call("get r")).json.attention;
    expect((await text("get r")).stdout).toContain(`Needs attention: ${message} (${code})`);
    expect((await text("list --attention")).stdout).toContain(`${message} (${code})`);
    expect((await call("dismiss r")).status).toBe(2);
    const dismissed = await call("dismiss r --actor ada --reason 'paid by hand'");
    expect(dismissed).toMatchObject({ status: 0, json: { state: "FAILED", needsAttention: false, attention: null } });
    expect((await call("list --attention")).json).toEqual([]);
    expect((await text("watch r")).stdout).toContain("by ada (paid by hand)");
  });

  it("are imported, with all of a long history", async () => {
    const { call } = await withSidecar();
    const instance = (await sideflowJson("run task")).json;
    const padding = Array.from({ length: 2_100 }, (_, index) => ({ ...instance.history[0], output: { index } }));
    instance.history.unshift(...padding);
    writeFileSync("instance", JSON.stringify(instance));
    expect((await call("import instance --definition task")).json.id).toBe(instance.id);
    expect((await call(`get ${instance.id}`)).json.instance.history).toEqual(instance.history);
  });
});

describe("list", () => {
  it("filters, and says when there are more", async () => {
    const { call } = await withSidecar();
    for (const command of ["task --id a", "done --id b --wait 1m", "task --id c"]) await call(`start ${command}`);
    const ids = async (flags) => (await call(`list ${flags}`)).json.map(({ id }) => id).join();
    expect([await ids(""), await ids("--state waiting"), await ids("--kind txflow")]).toEqual(["c,b,a", "c,a", ""]);
    expect(await call("list --limit 2")).toMatchObject({
      json: { length: 2 },
      stderr: expect.stringContaining("first 2"),
    });
  });

  it("keeps a name on its line", async () => {
    const { text } = await withSidecar({ odd: { ...line(), id: "a\n\u001b[2Jb" } });
    await text("start odd --id r");
    expect((await text("list")).stdout).toMatch(/^ID .*\nr +Workflow +a\\u000a\\u001b\[2Jb .*\n$/);
  });
});

describe("watch", () => {
  it("sees each event once across a restart of the sidecar", async () => {
    const { sidecar, env, call } = await withSidecar({}, { storePath: "s.db" });
    const all = begin("watch --json-lines", env);
    await all.waitFor(/Following all runs/, "stderr");
    await call("start task --id r");
    const one = begin("watch r --json-lines", env);
    await one.waitFor(/NODE_PARKED/);
    await sidecar.stop();
    await one.waitFor(/Waiting for the sidecar/, "stderr");
    await startTestSidecar({ storePath: "s.db", grpc: sidecar.grpc });
    await call(`complete r ${APPROVE}`);
    await all.waitFor(/WORKFLOW_COMPLETED/);
    const stored = (await call("watch r")).json;
    for (const { status, stdout } of [await one.ended, await all.stop()]) {
      expect([
        status,
        stdout
          .trimEnd()
          .split("\n")
          .map((event) => JSON.parse(event)),
      ]).toEqual([0, stored]);
    }
  });

  it("goes on from where an earlier one stopped", async () => {
    const { env, call } = await withSidecar();
    await call("start done --id a --wait 1m");
    expect((await call("watch a --after 2")).json[0].sequence).toBe(3);
    const first = begin("watch --from-start", env);
    await first.waitFor(/WORKFLOW_COMPLETED/);
    const [flag] = /--cursor \S+/.exec((await first.stop()).stderr);
    await call("start done --id b --wait 1m");
    expect((await begin(`watch ${flag}`, env).waitFor(/^\S+ (\S+) #1 /))[1]).toBe("b");
  });
});

describe("TxFlows", () => {
  it("pay once for a key", async () => {
    const { call } = await withDevnet();
    const { status, json } = await call("start flow --key k --wait 1m");
    expect([status, json.result.state, paidTo(SHOP, json.result)]).toEqual([0, "COMPLETED", [2_000_000]]);
    expect((await call("start flow --key k")).json.id).toBe(json.id);
    await call("register flow");
    expect((await call("start --txflow pay --key k --key-namespace other")).json.id).not.toBe(json.id);
  });

  it("are refused with their diagnostics", async () => {
    const { call } = await withDevnet();
    expect(await call(`start flow --input '{"ada": 1}'`)).toMatchObject({
      status: 1,
      json: { id: null, result: { state: "FAILED" } },
      stderr: expect.stringMatching(/^flow:.* error TXFLOW_UNKNOWN_BINDING/),
    });
  });

  it("take references for sensitive values", async () => {
    const { call } = await withDevnet(txFlow({ parameters: { lovelace: { type: "integer", sensitive: true } } }));
    const start = 'start flow --input {"lovelace":2000000}';
    expect((await call(start)).json.result.error.code).toBe("TXFLOW_SECURE_BINDING_REFERENCE_REQUIRED");
    expect((await call(`${start} --secret-ref lovelace=secret://sum --wait 1m`)).json.state).toBe("COMPLETED");
  });

  async function uncertain() {
    const confirmation = { min_confirmations: 1, check_interval: "10ms", timeout: "500ms" };
    const started = await withDevnet(txFlow({ execution: { confirmation } }));
    started.devnet.hold();
    const { status, json } = await started.call("start flow --id r --wait 1m");
    expect([status, json.state]).toEqual([1, "RECOVERY_REQUIRED"]);
    return { ...started, txHash: json.result.attempts[0].transactionHash };
  }

  it("are recovered and resumed", async () => {
    const { call, text, devnet, txHash } = await uncertain();
    expect((await text("get r")).stdout).toMatch(new RegExp(`${txHash} +may land before slot \\d+`));
    devnet.release();
    devnet.makeBlocks(2);
    expect(await call("recover r --step pay")).toMatchObject({
      status: 0,
      json: { transactionHash: txHash, resubmitted: false },
    });
    expect((await call("resume r")).status).toBe(0);
    expect((await call("watch r")).status).toBe(0);
    expect((await call("get r")).json.result.attempts).toHaveLength(1);
  });

  it("have an attempt abandoned", async () => {
    const { call } = await uncertain();
    const { status, json } = await call("abandon r --step pay --attempt 1 --reason gone");
    expect([status, json.result.attempts[0].settlement]).toEqual([0, "ABANDONED"]);
  });
});
