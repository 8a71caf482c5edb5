import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/differential/expressly/compare.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
