import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: [
      "test/cardano/builder/*.test.ts",
      "test/devnet/{ledger,parameters}.test.ts",
      "test/differential/gouroboros/planted.ts",
    ],
    setupFiles: "test/differential/gouroboros/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    maxWorkers: 1,
  },
});
