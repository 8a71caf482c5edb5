import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  resolve: base.resolve,
  test: {
    include: ["test/examples/*.check.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 300_000,
    isolate: false,
  },
});
