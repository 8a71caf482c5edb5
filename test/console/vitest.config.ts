import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

const ALL = ["test/console/*.browser.ts"];
/** These lean most on the store and on the connection: the stream of changes, tokens, counts and searches. */
const SHARE = ["test/console/{live,roles,search}.browser.ts"];

/** What runs on SQLite over plain HTTP, and what on PostgreSQL over TLS, by the value of `SIDEFLOW_CONSOLE_TESTS`. */
const PLANS = {
  both: { sqlite: ALL, postgres: SHARE },
  sqlite: { sqlite: ALL },
  postgres: { postgres: ALL },
};

const SETUPS = { sqlite: [], postgres: ["test/postgres/shared-server.ts", "test/console/support/tls.ts"] };

const plan = PLANS[process.env.SIDEFLOW_CONSOLE_TESTS || "both"];
if (!plan) throw new Error(`SIDEFLOW_CONSOLE_TESTS must be one of ${Object.keys(PLANS).join(", ")}`);

const root = fileURLToPath(new URL("../..", import.meta.url));

export default defineConfig({
  root,
  test: {
    globalSetup: "test/console/support/chromium.ts",
    projects: Object.entries(plan).map(([name, include]) => ({
      root,
      resolve: base.resolve,
      test: {
        name,
        include,
        globalSetup: SETUPS[name],
        // These only end a test that hangs.
        testTimeout: 180_000,
        hookTimeout: 180_000,
        expect: { poll: { timeout: 90_000, interval: 50 } },
        isolate: false,
        // A test spends much of its time waiting for the page, or the page for the sidecar.
        maxWorkers: 2,
      },
    })),
  },
});
