import { describe, expect, it } from "vitest";
import { line, txFlow } from "./documents.js";
import { inFolder, sideflow, sideflowJson } from "./support.js";

describe("misuse", () => {
  it.each([
    ["valdate w.json", "unknown command 'valdate' (Did you mean validate?)"],
    ["validate w.json --jsn", "unknown option '--jsn' (Did you mean --json?)"],
    ["validate", "missing required argument 'file'"],
    ["validate none.yaml", "Cannot read none.yaml: no such file or directory"],
    ["validate .", "Cannot read .: illegal operation on a directory"],
    ["validate latin.yaml", "Cannot read latin.yaml: it is not UTF-8 text"],
    ["validate w.json --input {", "--input is not valid JSON"],
    ["validate w.json --input [1]", "--input must be a JSON object, but is an array"],
    ["validate w.json --input @none.json", "Cannot read none.json"],
    ["eval --contxt", "unknown option '--contxt'"],
    ["start", "Give one of a file, --workflow NAME and --txflow NAME"],
    ["start w.json --txflow pay", "Give one of a file"],
    ["start w.json --wait soon", '--wait must be a duration such as 500ms, 10s, 5m, 2h or 30d, but is "soon"'],
    ["start w.json --secret-ref a=b", "for TxFlows only"],
    ["start t.json --error-handler fail", "for workflows only"],
    ["start t.json --secret-ref hunter2", "--secret-ref must be PARAMETER=REFERENCE"],
    ["import w.json", "Give one of --definition FILE and --workflow NAME"],
    ["devnet adress shop", "unknown command 'devnet adress' (Did you mean address?)"],
    ["list --state faild", "(Did you mean FAILED?)"],
    ["list --state DONE", "--state must be one of QUEUED, RUNNING,"],
    ["list --limit 0", "--limit must be a whole number from 1"],
    ["watch --after 3", "--after needs a run's id"],
    ["abandon r --step s --attempt 1", "required option '--reason <text>'"],
    ["run w.json --flow w.json", "--flow takes a TxFlow, and w.json is not one"],
    ["devnet address policy://x", '"policy://x" has no address'],
  ])("gives one line and status 2 for: %s", async (command, message) => {
    inFolder({ "w.json": line(), "t.json": txFlow(), "latin.yaml": Buffer.from("name: café", "latin1") });
    const { status, stdout, stderr } = await sideflow(command);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^sideflow: .*\n$/);
    expect(stderr).toContain(message);
  });

  it("shows the help on standard error when there is no command", async () => {
    expect(await sideflow("")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
  });

  it("still prints one value under --json", async () => {
    expect(await sideflowJson("get")).toMatchObject({
      status: 2,
      json: { error: { code: "MISUSE" }, diagnostics: [] },
    });
  });
});

describe("an unreachable sidecar", () => {
  it.each(["get r", "list", "tasks", "watch", "watch r", "cancel r", "start w.json", "publish {}", "recover r"])(
    "gives one line and status 1 for: %s",
    async (command) => {
      inFolder({ "w.json": line() });
      const { status, stdout, stderr } = await sideflow(command);
      expect([status, stdout]).toEqual([1, ""]);
      expect(stderr).toMatch(/^sideflow: Cannot reach a sidecar at unix:absent.sock: no such file or directory.*\n$/);
    },
  );
});

it("prints its version", async () => {
  expect(await sideflow("--version")).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
    stderr: "",
  });
});

it("shows abandoning only a transaction that cannot land", async () => {
  // An input that is spent may have been spent by that very transaction.
  expect((await sideflow("abandon --help")).stdout).toMatch(/--reason '.*test network.*reset'/);
});
