import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { serverAccess } from "../../src/cli/access.js";
import { loadSettings } from "../../src/cli/settings/load.js";
import { documentAround } from "../api/support.js";
import { newCertificate } from "../support/certificates.js";
import { ROOT } from "../support/process.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

const SECRET = "0123456789abcdef";
const entry = (fields) => ({ name: "app", role: "operator", token: SECRET, ...fields });
/** Only the settings are judged: nothing is bound. */
const accessWith = (options, env = {}) => serverAccess(loadSettings({ options, io: { env } }));

it.each([{ grpc: "0.0.0.0:1" }, { grpc: "[::]:1" }, { http: "192.0.2.1:1" }, { http: "127.0.0.1.example:1" }])(
  "needs tokens or the override for %j",
  (options) => {
    expect(() => accessWith(options)).toThrow(/is beyond loopback.*tokensFile/);
    expect(accessWith({ ...options, allowUnauthenticated: "true" }).tokens).toBeUndefined();
    expect(accessWith(options, { SIDEFLOW_TOKENS: JSON.stringify([entry()]) }).tokens).toEqual([entry()]);
  },
);

it.each(["127.0.0.2:1", "[::1]:1", "localhost:1", "1", "unix:a.sock"])("needs neither for %s", (grpc) => {
  expect(accessWith({ grpc, http: "off" })).toMatchObject({ tokens: undefined, socketMode: 0o600 });
});

it.each([
  ["", "must be a list"],
  [[], "at least one token"],
  [[entry({ token: "too-short" })], "t.yaml[0].token must be 16 or more"],
  [[entry({ role: "admin" })], "must be one of reader, approver, host, operator"],
  [[entry(), entry({ name: "twin" })], '"twin" is the same as an earlier one'],
])("refuses the tokens file %j, and quotes no token", async (content, message) => {
  inFolder({ "t.yaml": content });
  const { status, stderr } = await sideflow("serve --tokens-file t.yaml");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/0123456789|too-short/);
});

it("takes no token from a flag", async () => {
  for (const command of ["serve --tokens x", "list --token x"]) {
    expect((await sideflow(command)).stderr).toContain("unknown option");
  }
});

it("refuses TLS settings that would not protect", () => {
  const [one, other] = [newCertificate(), newCertificate()];
  inFolder({ "empty.pem": "" });
  const own = { tlsCert: one.certFile, tlsKey: one.keyFile };
  expect(() => accessWith({ tlsCert: one.certFile })).toThrow("Set both tlsCert and tlsKey");
  expect(() => accessWith({ tlsClientCa: one.certFile })).toThrow("needs tlsCert and tlsKey");
  expect(() => accessWith({ ...own, tlsKey: other.keyFile })).toThrow("not a certificate and its key");
  expect(() => accessWith({ ...own, tlsKey: "empty.pem" })).toThrow("not a certificate and its key");
  expect(() => accessWith({ ...own, tlsClientCa: "empty.pem" })).toThrow("holds no certificate");
});

it("serves and calls with the manual's tokens and mutual TLS, and keeps every file private", async () => {
  const [, tokens] = /```yaml title="tokens.yaml"\n([^`]+)/.exec(
    readFileSync(join(ROOT, "docs/operations.md"), "utf8"),
  );
  const [server, client] = [newCertificate(), newCertificate()];
  const given = {
    "tokens.yaml": tokens,
    token: `${/role: operator, token: (\S+)/.exec(tokens)[1]}\n`,
    "w.json": documentAround("human-task"),
  };
  inFolder(given);
  const tls = `--tls-cert ${server.certFile} --tls-key ${server.keyFile} --tls-client-ca ${client.certFile}`;
  await begin(`serve --grpc unix:s.sock --log-level error --tokens-file tokens.yaml ${tls}`).waitFor(/ready/);
  const env = {
    SIDEFLOW_GRPC: "unix:s.sock",
    SIDEFLOW_SERVER_CA: server.certFile,
    SIDEFLOW_CLIENT_CERT: client.certFile,
    SIDEFLOW_CLIENT_KEY: client.keyFile,
  };
  expect((await sideflowJson("list", env)).json.error).toMatchObject({
    code: "TOKEN_REQUIRED",
    message: expect.stringContaining("--token-file"),
  });
  for (const command of ["start w.json --id r", "cancel r --actor ada", "backup copy.db"]) {
    expect(await sideflow(`${command} --token-file token`, env)).toMatchObject({ status: 0 });
  }
  const { stdout } = await sideflow("watch r", { ...env, SIDEFLOW_TOKEN: given.token.trim() });
  expect(stdout).toContain("WORKFLOW_CANCELLED by ada with the token on-call");
  const made = readdirSync(".").filter((name) => !(name in given));
  expect(made).toEqual(["copy.db", "s.sock", "sideflow.db", "sideflow.db-wal", "sideflow.db.key"]);
  expect(made.map((name) => statSync(name).mode & 0o777)).toEqual(made.map(() => 0o600));
});
