import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { main } from "../../src/cli/main.js";
import { ROOT, scratchFolder } from "../support/process.js";

/** Makes a folder of files the working directory until the test ends. Values other than text are written as JSON. */
export function inFolder(files = {}) {
  const folder = scratchFolder();
  process.chdir(folder);
  onTestFinished(() => process.chdir(ROOT));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(name, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  return folder;
}

/** Splits a command line as a shell would, for plain words and single quotes. */
export const words = (line) => [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);

/** Starts a command in this process. Unless it is told of a sidecar, it looks for one at a socket that is not there. */
export function begin(line, env = {}, terminal = {}) {
  const changes = new EventEmitter();
  const stopping = new AbortController();
  const printed = { stdout: "", stderr: "" };
  const stream = (name) => ({
    write(text) {
      printed[name] += text;
      changes.emit("change");
    },
  });
  const io = {
    stdout: stream("stdout"),
    stderr: { ...stream("stderr"), ...terminal },
    env: { SIDEFLOW_GRPC: "unix:absent.sock", SIDEFLOW_HTTP: "127.0.0.1:0", ...env },
    stopSignal: () => stopping.signal,
  };
  const ended = main(words(line), io).then((status) => ({ status, ...printed }));
  const stop = () => {
    stopping.abort();
    return ended;
  };
  onTestFinished(stop);
  async function waitFor(pattern, name = "stdout") {
    while (!pattern.test(printed[name])) {
      const outcome = await Promise.race([once(changes, "change"), ended]);
      if (outcome.status !== undefined && !pattern.test(printed[name])) throw new Error(JSON.stringify(outcome));
    }
    return pattern.exec(printed[name]);
  }
  return { ended, stop, waitFor };
}

export const sideflow = (line, env) => begin(line, env).ended;

/** Runs a command with `--json`, and adds the one value that it printed. */
export async function sideflowJson(line, env) {
  const ended = await sideflow(`${line} --json`, env);
  return { ...ended, json: JSON.parse(ended.stdout) };
}
