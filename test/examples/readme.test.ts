import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import { EventType } from "../../gen/ts/sideflow/v1/event_pb.js";
import { ANY_PORTS, startProcess } from "../support/process.js";
import { clientsFor } from "../support/sidecar.js";

const isInstalled = (tool) => !spawnSync(tool, ["--version"]).error;
const blocks = [...readFileSync("README.md", "utf8").matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);

describe.skipIf(!isInstalled("grpcurl") || !isInstalled("curl"))("the README's calls", () => {
  it("pay an order, through clients that know nothing of Sideflow", async () => {
    const script = startProcess(process.execPath, ["dist/scripts/start.js", ...ANY_PORTS]);
    onTestFinished(() => script.stop());
    await script.waitFor(/Ctrl-C/);
    const [, grpc, http] = /grpc=(\S+) http=(\S+)/.exec(script.stdout);
    async function runBlockWith(tool) {
      const block = blocks.find(
        (text) => text.includes(`${tool} -`) && text.includes(tool === "curl" ? "7411" : "7410"),
      );
      const lines = block.replaceAll("127.0.0.1:7410", grpc).replaceAll("127.0.0.1:7411", http);
      const { status, stdout, stderr } = await startProcess("sh", ["-ec", lines]).ended;
      expect(status, stdout + stderr).toBe(0);
      return stdout;
    }

    expect(await runBlockWith("grpcurl")).toMatch(/sideflow\.v1\.TxFlowService.*"created": true/s);
    for await (const { events } of clientsFor(grpc).events.streamRunEvents({ runId: "order-2001" })) {
      if (events.some(({ type }) => type === EventType.NODE_PARKED)) break;
    }
    expect(await runBlockWith("curl")).toMatch(/COMPLETION_OUTCOME_APPLIED.*RUN_STATE_COMPLETED.*transactionHashes/s);
  });
});
