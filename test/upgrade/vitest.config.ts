import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  resolve: base.resolve,
  test: { include: ["test/upgrade/*.write.ts"], globalSetup: "test/postgres/shared-server.ts", testTimeout: 120_000 },
});
