import { readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Misuse } from "../../src/cli/io.js";
import { loadSecretKey } from "../../src/cli/key-file.js";
import { loadSettings, unknownVariables } from "../../src/cli/settings/load.js";
import { accountAddress } from "../../src/devnet/accounts.js";
import { DEFAULT_POLICY } from "../../src/txflow/compile/policy.js";
import { inFolder } from "./support.js";

function load(file, env = {}, flags = {}) {
  inFolder({ "s.yaml": file });
  return loadSettings({ options: { config: "s.yaml", ...flags }, io: { env } });
}

describe("settings", () => {
  it("have defaults", () => {
    expect(load("# nothing\n")).toMatchObject({
      grpc: { host: "127.0.0.1", port: 7410 },
      http: { host: "127.0.0.1", port: 7411 },
      devnetHttp: { host: "127.0.0.1", port: 7412 },
      hostPatience: 300_000,
      messageRetention: 30 * 86_400_000,
      shutdownGrace: 10_000,
      settlementDepth: undefined,
      resumeAfterRestart: true,
      policy: DEFAULT_POLICY,
      catalog: undefined,
    });
  });

  it("come from flags, then variables, then the file", () => {
    const env = { SIDEFLOW_STORE: "variable", SIDEFLOW_KEY_FILE: "variable", SIDEFLOW_LOG_LEVEL: "" };
    const settings = load("store: file\nkeyFile: file\nlogLevel: warn", env, { store: "flag" });
    expect(settings).toMatchObject({ store: "flag", keyFile: "variable", logLevel: "warn" });
  });

  it("keep the spelling of text that YAML would retype", () => {
    const file =
      "store: 1.10\nchainProjectId: +123\nresumeAfterRestart: False\npolicy: { allowedNetworks: [TRUE, 007] }";
    expect(load(file)).toMatchObject({
      store: "1.10",
      chainProjectId: "+123",
      resumeAfterRestart: false,
      policy: { allowedNetworks: ["TRUE", "007"] },
    });
    expect(() => load("settlementDepth: 1.000")).toThrow('must be a whole number of at least 1, but is "1.000"');
  });

  it("refuse text that YAML would drop, and quote it unless it is a secret", () => {
    expect(() => load("keyFile: keys #2/key")).toThrow('write "keys #2/key"');
    expect(() => load("tokens: [{ name: a, role: host, token: !hush }]")).toThrow(/^(?!.*hush).*for a tag/);
  });

  it("find their file through a variable", () => {
    inFolder({ "s.json": { http: "off", resumeAfterRestart: false } });
    const settings = loadSettings({ options: {}, io: { env: { SIDEFLOW_CONFIG: "s.json" } } });
    expect(settings).toMatchObject({ http: null, resumeAfterRestart: false });
  });

  it("take lists and maps from variables", () => {
    const env = { SIDEFLOW_FUND: "a, b", SIDEFLOW_POLICY: '{"maxSteps": 3}', SIDEFLOW_CATALOG: "[]" };
    expect(load("{}", env)).toMatchObject({ fund: ["a", "b"], policy: { maxSteps: 3 }, catalog: [] });
  });

  it("take scripts as addresses or hashes, in either case, from a file or a variable", () => {
    const hash = "5c".repeat(28);
    const address = "addr_test1wpyrh7yks5xuwdwmcxdavan83d27k2mz0kq2kzj9qlydjuctj73xc";
    const written = `${hash.toUpperCase()}, ${address.toUpperCase()}`;
    expect(load(`datumlessScripts: [${written}]`).datumlessScripts).toEqual([hash, address]);
    expect(load("{}", { SIDEFLOW_DATUMLESS_SCRIPTS: written }).datumlessScripts).toEqual([hash, address]);
    expect(load("{}").datumlessScripts).toEqual([]);
    for (const wrong of [hash.slice(2), `${address.slice(0, -1)}q`, accountAddress("shop")]) {
      expect(() => load(`datumlessScripts: [${wrong}]`)).toThrow("datumlessScripts[0] must be a script's address");
    }
  });

  it("read a policy's durations, and keep the defaults of what it leaves out", () => {
    const durations = "maxConfirmationTimeout: 2d, maxRequestedValidityWindow: PT1H, defaultValidityWindow: 5m";
    expect(load(`policy: { ${durations}, maxQueueWait: 0s, allowedModes: [batch] }`).policy).toEqual({
      ...DEFAULT_POLICY,
      maxConfirmationTimeoutMs: 172_800_000,
      maxRequestedValidityWindowMs: 3_600_000,
      defaultValidityWindowMs: 300_000,
      maxQueueWaitMs: 0,
      allowedModes: ["BATCH"],
    });
  });

  it.each([
    ["stor: x", 's.yaml: there is no setting "stor" (Did you mean store?)'],
    ["settlement_dpeth: 3", "(Did you mean settlementDepth?)"],
    ["colour: x", 's.yaml: there is no setting "colour"; there are store, lease,'],
    ["__proto__: {}", 'there is no setting "__proto__"'],
    ["policy: { max_steps: 3 }", 's.yaml: policy has no key "max_steps" (Did you mean maxSteps?)'],
    ["policy: { colour: 3 }", 's.yaml: policy has no key "colour"; it has strictSettings, maxSteps,'],
    ["policy: { maxSteps: 0 }", "s.yaml: policy.maxSteps must be a whole number of at least 1, but is 0"],
    [
      "policy: { allowedModes: [FAST] }",
      'policy.allowedModes[0] must be one of SEQUENTIAL, PIPELINED, BATCH, but is "FAST"',
    ],
    ["policy: { allowedNetworks: preview }", 'policy.allowedNetworks must be a list, but is "preview"'],
    ["policy: { maxFeeLovelace: 5 }", "policy.maxFeeLovelace must be a whole number of at least 100000, but is 5"],
    ["policy: []", "policy must be a map, but is a list"],
    ["catalog:", "catalog must be a list, but is empty"],
    ["catalog: [{ ref: 'account://a', capabilites: [] }]", 'catalog[0] has no key "capabilites"'],
    [
      "catalog: [{ capabilities: [] }]",
      "catalog[0].ref must be a reference such as account://treasury, but is missing",
    ],
    ["shutdownGrace: 10", "shutdownGrace must be a duration such as 500ms, 10s, 5m, 2h or 30d, but is 10"],
    ["blockInterval: 0s", "blockInterval must be a duration above zero"],
    ["grpc: localhost", 'grpc must be HOST:PORT or unix:PATH, but is "localhost"'],
    ["\n", "s.yaml is empty"],
    ["- a", "s.yaml must be a map of settings, but is an array"],
    ["a: [", "Cannot read s.yaml:"],
  ])("refuse %s", (file, message) => {
    expect(() => load(file)).toThrow(Misuse);
    expect(() => load(file)).toThrow(message);
  });

  it("name the flag or variable at fault, even if it is overridden", () => {
    expect(() => load("{}", {}, { settlementDepth: "ten" })).toThrow("--settlement-depth must be a whole number");
    expect(() => load("{}", { SIDEFLOW_LOG_LEVEL: "loud" }, { logLevel: "info" })).toThrow(
      "SIDEFLOW_LOG_LEVEL must be",
    );
  });

  it.each(["store: mysql://u:hunter2@127.0.0.1/db", "chain: http://u:hunter2@127.0.0.1", "chainProjectId: [hunter2]"])(
    "refuse %s without quoting it",
    (file) => expect(() => load(file)).toThrow(/^s\.yaml: \w+ must be (?!.*hunter2)/),
  );

  it("tell which variables are none of theirs", () => {
    const env = { SIDEFLOW_STOER: "x", SIDEFLOW_STORE: "x", SIDEFLOW_CONFIG: "x", HOME: "x" };
    expect(unknownVariables(env)).toEqual([{ variable: "SIDEFLOW_STOER", hint: " (Did you mean SIDEFLOW_STORE?)" }]);
  });
});

describe("the key file", () => {
  it("is made once, for its owner alone", () => {
    inFolder();
    const key = loadSecretKey("k");
    expect([statSync("k").mode & 0o777, readFileSync("k", "utf8")]).toEqual([0o600, `${key}\n`]);
    expect(loadSecretKey("k")).toEqual(key);
    expect(loadSecretKey("other")).not.toEqual(key);
  });

  it("is refused if it is short or cannot be made", () => {
    inFolder({ short: "abc\n" });
    expect(() => loadSecretKey("short")).toThrow("The key file short holds 3 characters, but needs at least 32");
    expect(() => loadSecretKey("none/k")).toThrow("Cannot use the key file none/k: no such file or directory");
  });
});
