import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratchFolder } from "../support/process.js";
import { inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { attachProgram, startProgram } from "./support/programs.js";
import { socketAddress, startSidecar } from "./support/sidecar.js";

const kit = KITS.find(({ name }) => name === "python");
const manual = readFileSync(join(ROOT, "docs/kit-python.md"), "utf8");
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);
const [pay, warehouse] = blocks("python");
const [, makeKey] = blocks("sh");

const python = (code, address, cwd) => startProgram([join(ROOT, kit.command[0]), "-c", code], [address], { cwd });

describe.skipIf(!kit)("the Python kit's manual", () => {
  it("goes from a new key to a confirmed payment", async () => {
    const [cwd, address] = [scratchFolder(), socketAddress()];
    expect((await startProgram(["bash", "-ec", makeKey], [], { cwd }).ended).status).toBe(0);
    const program = python(pay, address, cwd);
    const [, treasury] = await program.waitFor(/^Fund (\w+)$/m);
    await startSidecar(["dev", "--block-interval", "200ms", "--fund", treasury], address);
    expect(await program.ended).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Confirmed \w{64}$/m) });
  });

  it("has a handler that retries the executor's own exception", async () => {
    const sidecar = await startSidecar();
    await attachProgram(sidecar, () => python(warehouse, sidecar.address));
    const run = await sidecar.runWorkflow(inSequence("reserve"), { errorHandler: "patient" });
    expect(run).toMatchObject({ state: "COMPLETED", context: { reservation: expect.stringContaining(run.id) } });
  });
});
