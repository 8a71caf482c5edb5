import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { ANY_PORTS, scratchFolder, startProcess } from "../support/process.js";

/** What `npm start` runs once it has installed and built, with a temporary folder of its own. */
function start(...args) {
  const temporary = scratchFolder();
  const script = startProcess(process.execPath, ["dist/scripts/start.js", ...args], { env: { TMPDIR: temporary } });
  // This runs before the SIGKILL that ends every test's processes, which would orphan the script's own.
  onTestFinished(() => script.stop());
  return Object.assign(script, { temporary, leftovers: () => readdirSync(temporary) });
}

async function processesNaming(text) {
  const { stdout } = await startProcess("ps", ["-A", "-ww", "-o", "args"]).ended;
  return stdout.split("\n").filter((line) => line.includes(text));
}

describe("npm start", () => {
  it("pays an order with --once, shows both transactions, and leaves nothing behind", async () => {
    const script = start("--once");
    const { status, stdout, stderr } = await script.ended;
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    const [, ...hashes] = /is paid.*\n {2}stage ([0-9a-f]{64})\n {2}pay {3}([0-9a-f]{64})\n/.exec(stdout);
    for (const hash of hashes) expect(stdout).toMatch(new RegExp(`TRANSACTION_CONFIRMED \\w+ ${hash}`));
    expect(script.leftovers()).toEqual([]);
    expect(await processesNaming(script.temporary)).toEqual([]);
  });

  it("stays up, suggests commands that work, and stops cleanly on Ctrl-C", async () => {
    const script = start(...ANY_PORTS);
    await script.waitFor(/Ctrl-C/);
    const outputs = [];
    for (const command of script.stdout.match(/node bin\/sideflow.js .*/g)) {
      const { status, stdout, stderr } = await startProcess("sh", ["-c", command]).ended;
      expect(status, `${command}\n${stderr}`).toBe(0);
      outputs.push(stdout);
    }
    expect(outputs.join("")).toContain("WORKFLOW_COMPLETED");
    expect(await processesNaming(script.temporary)).toHaveLength(2);
    expect(await script.stop("SIGINT")).toMatchObject({ status: 0, stderr: "" });
    expect(script.leftovers()).toEqual([]);
    expect(await processesNaming(script.temporary)).toEqual([]);
  });

  it("says in one line that a port is taken", async () => {
    const squatter = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void squatter.close());
    await once(squatter, "listening");
    const address = `127.0.0.1:${squatter.address().port}`;
    const script = start("--once", "--grpc", address);
    const { status, stdout, stderr } = await script.ended;
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(address)]);
    expect(script.leftovers()).toEqual([]);
  });

  it("names its options when given another", async () => {
    expect(await start("--twice").ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/--twice.*--once/) });
  });
});
