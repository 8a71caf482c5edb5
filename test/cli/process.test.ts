import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { ANY_PORTS, runSideflow, spawnSideflow, startSideflow } from "../support/process.js";
import { line } from "./documents.js";
import { inFolder } from "./support.js";

describe("the process", () => {
  it.each([
    ["serve", "SIGTERM"],
    ["dev", "SIGINT"],
  ])("of %s prints one ready line, and exits with 0 on %s", async (command, signal) => {
    const server = await startSideflow([command, ...ANY_PORTS], { cwd: inFolder(), env: { SIDEFLOW_STOER: "x" } });
    expect((await fetch(`http://${server.http}/readyz`)).status).toBe(200);
    expect(await server.stop(signal)).toMatchObject({
      status: 0,
      stdout: `Sideflow is ready: grpc=${server.grpc} http=${server.http}\n`,
      stderr: expect.stringContaining('"variable":"SIDEFLOW_STOER"'),
    });
  });

  it("logs where its store is, and whether it had to create it", async () => {
    const cwd = inFolder();
    const logOfServing = async () =>
      JSON.parse((await (await startSideflow(["serve", ...ANY_PORTS], { cwd })).stop()).stderr);
    const path = resolve("sideflow.db");
    expect(await logOfServing()).toMatchObject({ message: expect.stringMatching(/^Created a new store/), path });
    expect(await logOfServing()).toMatchObject({ message: "Opened the store", path });
  });

  it("exits with the command's status, once all is printed", async () => {
    const cwd = inFolder({ bad: "{", big: { text: "x".repeat(1_000_000) } });
    const commands = [
      ["eval", "context.text", "--context", "@big"],
      ["graph", "bad"],
      ["graph", "none"],
    ];
    const ended = await Promise.all(commands.map((args) => runSideflow(args, { cwd })));
    expect(ended.map(({ status, stdout, stderr }) => [status, stdout.length, stderr.split("\n").length - 1])).toEqual([
      [0, 1_000_001, 0],
      [1, 0, 1],
      [2, 0, 1],
    ]);
  });

  it("is quiet when its reader has left", async () => {
    const command = spawnSideflow(["--help"]);
    command.child.stdout.destroy();
    expect(await command.ended).toMatchObject({ status: 0, stderr: "" });
  });
});

describe("loading", () => {
  const RECORDER = `import { appendFileSync } from "node:fs";
    export const load = (url, context, next) => (appendFileSync("loaded", url + "\\n"), next(url, context));`;
  // The hook does not see what `require` loads.
  const REGISTER = `import { appendFileSync } from "node:fs";
    import { createRequire, register } from "node:module";
    register("./recorder.mjs", import.meta.url);
    const { cache } = createRequire(import.meta.url);
    process.on("exit", () => appendFileSync("loaded", Object.keys(cache).join("\\n") + "\\n"));`;
  const files = {
    "recorder.mjs": RECORDER,
    "register.mjs": REGISTER,
    doc: line(),
  };
  const env = { NODE_OPTIONS: "--import ./register.mjs" };
  /** A file of the bundle stands for all the modules that it joins. */
  const modulesIn = (url) =>
    url.includes("/dist/bundle/") && existsSync(new URL(`${url}.map`))
      ? JSON.parse(readFileSync(new URL(`${url}.map`), "utf8")).sources
      : url;
  const loaded = () => readFileSync("loaded", "utf8").split("\n").flatMap(modulesIn).join("\n");
  const CARDANO = /src\/(cardano\/(builder|scalus)|devnet)|node_modules\/(@emurgo|@harmoniclabs|scalus)/;

  it("takes no package but commander for the help, and nothing of the sidecar for eval", async () => {
    const cwd = inFolder(files);
    await runSideflow(["--help"], { cwd, env });
    expect(new Set(loaded().match(/node_modules\/[^/]+/g))).toEqual(new Set(["node_modules/commander"]));
    await runSideflow(["eval", "1"], { cwd, env });
    expect(loaded()).toContain("src/workflow/expression");
    expect(loaded()).not.toMatch(/src\/(api|runtime|store)|gen\/ts|node_modules\/zod/);
  });

  it("takes no Cardano or telemetry library for a sidecar with no chain, scrape or collector", async () => {
    const cwd = inFolder(files);
    const [server, ran] = await Promise.all([
      startSideflow(["serve", ...ANY_PORTS], { cwd, env }),
      runSideflow(["run", "doc"], { cwd, env }),
    ]);
    expect([ran.status, (await server.stop()).status]).toEqual([0, 0]);
    expect(loaded()).toContain("src/runtime");
    expect(loaded()).not.toMatch(CARDANO);
    expect(loaded()).not.toMatch(/node_modules\/(prom-client|@opentelemetry)/);
  });

  it("takes the libraries for YAML and patterns only when it meets one", async () => {
    const cwd = inFolder(files);
    await (await startSideflow(["serve", ...ANY_PORTS], { cwd, env })).stop();
    expect(loaded()).not.toMatch(/node_modules\/(yaml|re2js)/);
    await runSideflow(["eval", "'a'.matches('a')"], { cwd, env });
    expect(loaded()).toContain("node_modules/re2js");
  });
});
