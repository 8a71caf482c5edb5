/**
 * Follows a page of the manual as a reader would, one code block after another.
 *
 * - A block with a `title` is saved under that name.
 * - An `sh` block must succeed.
 * - In a `console` block, each `$` command must print the lines below it. `…` stands for any text, and a line with
 *   nothing else for any number of lines. A server is left running.
 * - A block that follows a `<!-- not run: … -->` comment is passed over.
 */
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ROOT, scratchFolder, startProcess } from "./process.js";

const BLOCK = /^(<!-- not run: .*\n)?```(\w+)(?: title="(.+)")?\n([\s\S]*?)^```/gm;
const SERVER = /^npx (sideflow (dev|serve|devnet)( --.*)?|tsx (host|shop)\.ts)$/;
const SHOWS_FAILURE = /^sideflow: |FAILED|CANCELLED/m;
/** The manual shows the default addresses. Tests listen on free ports, which these variables name. */
const SHOWN_ADDRESSES = {
  SIDEFLOW_GRPC: "127.0.0.1:7410",
  SIDEFLOW_HTTP: "127.0.0.1:7411",
  SIDEFLOW_DEVNET_HTTP: "127.0.0.1:7412",
};

export function blocksOf(page) {
  return [...readFileSync(join(ROOT, page), "utf8").matchAll(BLOCK)]
    .filter(([, notRun]) => !notRun)
    .map(([, , language, title, text]) => ({ language, title, text }));
}

function patternOf(shown) {
  const lines = shown.split(/(?<=\n)/).map((line) => {
    return line === "…\n" ? "(?:.*\n)*" : line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*");
  });
  return new RegExp(`^${lines.join("")}$`);
}

export class PageReader {
  /** An empty folder beside a checkout named `sideflow`. A block's `cd` changes it. */
  folder = scratchFolder();
  #addresses = Object.fromEntries(Object.keys(SHOWN_ADDRESSES).map((name) => [name, "127.0.0.1:0"]));

  constructor() {
    symlinkSync(ROOT, join(this.folder, "sideflow"));
  }

  async follow(blocks) {
    for (const { language, title, text } of blocks) {
      if (title) writeFileSync(join(this.folder, title), text);
      else if (language === "sh") await this.#runScript(text);
      else if (language === "console") await this.#runTranscript(text);
      else throw new Error(`A reader would not know what to do with this block:\n${text}`);
    }
  }

  async #runScript(script) {
    const { status, stdout, stderr } = await this.#start(`${script}\necho; pwd`).ended;
    expect(status, script + stdout + stderr).toBe(0);
    this.folder = stdout.trim().split("\n").at(-1);
  }

  async #runTranscript(transcript) {
    for (const [, command, shown] of transcript.matchAll(/^\$ (.+)\n((?:(?!\$ ).*\n)*)/gm)) {
      const print = () => (SERVER.test(command) ? this.#startServer(command) : this.#run(command, shown));
      // A reader is slow enough to find a task open. A test may have to look again.
      if (command.startsWith("npx sideflow tasks"))
        await expect.poll(print, { timeout: 30_000 }).toMatch(patternOf(shown));
      else expect(await print(), command).toMatch(patternOf(shown));
    }
  }

  async #run(command, shown) {
    const { status, stdout, stderr } = await this.#start(command).ended;
    if (!SHOWS_FAILURE.test(shown)) expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
    return stdout || stderr;
  }

  /** Gives the server's first line, with the addresses that a reader would see. */
  async #startServer(command) {
    const server = this.#start(`exec ${command}`);
    // Unlike SIGKILL, this reaches the process that tsx starts.
    onTestFinished(() => server.stop("SIGTERM"));
    const [line] = await server.waitFor(/.*\n/);
    const [, grpc, http] = / is ready:(?: grpc=(\S+))? http=(\S+)/.exec(line) ?? [];
    if (grpc) Object.assign(this.#addresses, { SIDEFLOW_GRPC: grpc, SIDEFLOW_HTTP: http });
    else if (http) this.#addresses.SIDEFLOW_DEVNET_HTTP = http;
    return swapAddresses(line, this.#addresses, SHOWN_ADDRESSES);
  }

  /** Puts the project's programs on the path, as `npx` does, which would take a third of a second each time. */
  #start(script) {
    const PATH = join(this.folder, "node_modules/.bin") + delimiter + process.env.PATH;
    const lines = swapAddresses(script, SHOWN_ADDRESSES, this.#addresses).replaceAll("npx ", "");
    const env = { ...this.#addresses, PATH, SIDEFLOW_BLOCK_INTERVAL: "50ms" };
    return startProcess("sh", ["-ec", lines], { cwd: this.folder, env });
  }
}

function swapAddresses(text, from, to) {
  return Object.keys(from).reduce((swapped, name) => swapped.replaceAll(from[name], to[name]), text);
}
