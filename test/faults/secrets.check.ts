import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attach, RefusedError } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, it } from "vitest";
import { inline } from "../api/support.js";
import { ADA, flow, payment, step, TREASURY } from "../runtime/execution/world.js";
import { runSideflow } from "../support/process.js";
import { BACKENDS, site, startDevnet, treasurySigner, until } from "./support.js";

const SECRET = "Planted-Value-4711";
const REF = "secret://memo";
const memo = { type: "metadata", metadata: '{"674": {"msg": ["${{ inputs.memo }}"]}}' };
const document = flow(
  ["one", "two"].map((id) => step(id, TREASURY, { intents: [payment(id, 2 * ADA), memo] })),
  { confirmation: { min_confirmations: 1, check_interval: "100ms" } },
  { parameters: { memo: { type: "string", required: true, sensitive: true } } },
);

it.for(BACKENDS)(
  "on %s, keeps a sensitive value out of the store, a backup, the logs and the events, over a kill and a failure",
  async (backend) => {
    const devnet = await startDevnet(backend);
    const { client, folder, address, start } = site({ flags: devnet.flags });
    let resolved = 0;
    const signer = treasurySigner(({ stepId }) => {
      if (stepId === "two") throw new RefusedError(`I do not sign for ${SECRET}`);
      return true;
    });
    const resolve = () => {
      resolved++;
      return SECRET;
    };
    attach(client, { resources: { [TREASURY]: signer }, secrets: { [REF]: resolve } });
    await devnet.control("hold");
    const first = await start();
    const request = { flow: inline(document), executionId: "mine", secureBindingRefs: { memo: REF } };
    await until((by) => client.txflows.startTxFlow({ ...request, bindingsJson: JSON.stringify({ memo: SECRET }) }, by));
    await until(async () => (await devnet.control("state")).mempool.length > 0);
    await first.stop("SIGKILL");
    await devnet.control("release");
    const second = await start();
    const { run } = await until((by) => client.runs.awaitRun({ runId: "mine" }, by));
    expect([RunState[run.state], run.detail.value.error.message, resolved]).toEqual([
      "PARTIALLY_COMPLETED",
      expect.stringContaining("I do not sign for ***"),
      1,
    ]);

    const commands = ["watch mine --json", "get mine --json", `backup ${join(folder, "copy.db")}`];
    const printed = await Promise.all(commands.map((line) => runSideflow([...line.split(" "), "--grpc", address])));
    await second.stop("SIGKILL");
    const places = {
      ...Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")])),
      log: first.stdout + first.stderr + second.stdout + second.stderr,
      events: printed[0].stdout,
      result: printed[1].stdout,
    };
    const having = (text) =>
      Object.keys(places).filter((name) => places[name].toLowerCase().includes(text.toLowerCase()));
    expect(having("I do not sign")).toEqual(expect.arrayContaining(["store.db-wal", "copy.db", "result"]));
    expect([having("STEP_FAILED"), having("A host attached")].flat()).toEqual(
      expect.arrayContaining(["events", "log"]),
    );
    expect([SECRET, btoa(SECRET)].flatMap(having)).toEqual([]);
    // The flow put it into its transactions, whose bytes are stored.
    expect(having(Buffer.from(SECRET).toString("hex"))).toEqual(["copy.db", "store.db-wal"]);
  },
);
