import { describe, expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import { node } from "../workflow/definition/build.js";
import { APPROVAL, line, txFlow } from "./documents.js";
import { begin, inFolder, sideflow } from "./support.js";

const TERMINAL = { isTTY: true, columns: 60 };
const ERASE = "\r\u001b[2K";

/** What the caret of the first diagnostic points at, to the end of its line. */
function pointedAt(stderr) {
  const [, source, caret] = stderr.split("\n");
  return source.slice(caret.indexOf("^"));
}

describe("the source line of a diagnostic", () => {
  const slow = line(node("pause", "wait", { duration: 5 }));

  it.each(["validate", "run", "graph"])("is cut around the place by %s, if it is long", async (command) => {
    inFolder({ w: { description: "x".repeat(5_000), ...slow, $schema: "y".repeat(5_000) } });
    const { stderr } = await sideflow(`${command} w`);
    expect(pointedAt(stderr)).toMatch(/^"duration":5.*…$/);
    expect(stderr.length).toBeLessThan(500);
  });

  it("keeps the caret in place after tabs and control characters, which stay text", async () => {
    inFolder({ w: JSON.stringify(slow).replace('"duration"', '"a":"\u202e",\t"duration"') });
    const { stderr } = await sideflow("validate w");
    expect(stderr).toContain("\\u202e");
    expect(pointedAt(stderr)).toMatch(/^"duration"/);
  });

  it("is shown for malformed text on a terminal only", async () => {
    inFolder({ w: '{"nodes": ]}' });
    expect((await sideflow("validate w")).stderr).toMatch(/^w:1:11: error WORKFLOW_PARSE_ERROR.*\n$/);
    expect(pointedAt((await begin("validate w", {}, TERMINAL).ended).stderr)).toBe("]}");
  });

  it("is left out with --json, and where it could show a sensitive default", async () => {
    const parameters = { memo: { type: "string", sensitive: true, default: "hunter2", colour: "red" } };
    inFolder({ w: slow, t: txFlow({ parameters }) });
    expect((await sideflow("validate w --json")).stderr).toMatch(/^w:1:.*\n$/);
    expect((await sideflow("validate t")).stderr).toMatch(/^t:1:.*colour.*\n$/);
  });
});

describe("progress", () => {
  async function waiting() {
    inFolder({ w: line(APPROVAL) });
    const env = { SIDEFLOW_GRPC: (await startTestSidecar()).address };
    await sideflow("start w --id a", env);
    return env;
  }

  it.each(["watch a", "start w --id a --wait 1m"])(
    "says on a terminal what `%s` waits for, until it ends",
    async (command) => {
      const env = await waiting();
      const following = begin(command, env, TERMINAL);
      const [shown] = await following.waitFor(/\[\d+s\] WAITING, waiting for somebody to answer[\w ]*/, "stderr");
      expect(shown).toHaveLength(TERMINAL.columns - 1);
      await sideflow(`complete a approve --output '{"approved": true}'`, env);
      const { status, stdout, stderr } = await following.ended;
      expect(status).toBe(0);
      expect(stdout).not.toContain(ERASE);
      expect(stderr.split(ERASE).at(-1)).not.toContain("WAITING");
    },
  );

  it("is not written to a pipe", async () => {
    const following = begin("watch a", await waiting());
    await following.waitFor(/NODE_PARKED/);
    expect((await following.stop()).stderr).toBe("");
  });
});
