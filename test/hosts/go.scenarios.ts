/** What only Go needs: grpc-go's own defaults on a socket, and the examples of its manual. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratchFolder } from "../support/process.js";
import { inSequence } from "./support/documents.js";
import { KITS } from "./support/kits.js";
import { startProgram } from "./support/programs.js";
import { socketAddress, startSidecar } from "./support/sidecar.js";

const manual = readFileSync(join(ROOT, "docs/kit-go.md"), "utf8");
const blocks = (language) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

describe.skipIf(!KITS.some(({ name }) => name === "go"))("go", () => {
  it("attaches over a Unix socket with nothing but generated code", async () => {
    const sidecar = await startSidecar(["serve"], socketAddress());
    const host = startProgram(["sdk/go/build/bare-host"], [sidecar.address]);
    const run = await Promise.race([sidecar.runWorkflow(inSequence("greet")), host.ended]);
    expect(run).toMatchObject({ state: "COMPLETED", context: { greeting: "Hello" } });
  });

  it("takes a reader of the manual from an empty folder to one confirmed payment", { timeout: 600_000 }, async () => {
    const options = { cwd: scratchFolder(), env: { SIDEFLOW: ROOT } };
    for (const [index, source] of blocks("go").entries()) writeFileSync(join(options.cwd, `part${index}.go`), source);
    const setup = startProgram(["bash", "-ec"], [`${blocks("sh")[0]} go mod tidy; go build`], options);
    expect((await setup.ended).status).toBe(0);

    const address = socketAddress();
    const pay = () => startProgram([join(options.cwd, "pay")], [address], options);
    const first = pay();
    const [, treasury] = await first.waitFor(/^Fund (\w+)$/m);
    await startSidecar(["dev", "--fund", treasury], address);
    const [confirmed] = await first.waitFor(/^Confirmed [0-9a-f]{64}$/m);
    expect(await pay().ended).toMatchObject({ status: 0, stdout: expect.stringContaining(confirmed) });
  });
});
