import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  resolve: base.resolve,
  test: {
    include: ["test/hosts/*.scenarios.ts"],
    globalSetup: ["test/support/build.ts", "test/hosts/support/kits.ts"],
    // These only end a scenario that hangs.
    testTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    isolate: false,
    maxWorkers: 2,
  },
});
