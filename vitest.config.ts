import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const kitSource = (file: string): string => fileURLToPath(new URL(`sdk/ts/src/${file}`, import.meta.url));

export default defineConfig({
  resolve: { alias: { "@sideflow/sdk/v1": kitSource("v1.ts"), "@sideflow/sdk": kitSource("sdk.ts") } },
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    // These only end a test that hangs. Tests wait on signals, and none measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading the Cardano libraries takes seconds, so test files share their worker's modules.
    isolate: false,
    maxWorkers: 2,
  },
});
