import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These only end a test that hangs. Tests wait on signals, and none measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Loading the Cardano libraries takes seconds, so test files share their worker's modules.
    isolate: false,
    maxWorkers: 2,
  },
});
