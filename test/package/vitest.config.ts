import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  // Each install compiles SQLite, and leaves thousands of files to remove.
  test: { include: ["test/package/*.check.ts"], testTimeout: 30 * 60_000, hookTimeout: 5 * 60_000 },
});
