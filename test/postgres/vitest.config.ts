import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";
import { IS_THOROUGH } from "./thorough.js";

/** These run in `npm test` too. Here their sidecars' stores are in PostgreSQL. */
const SCENARIOS = [
  "test/api/restarts.test.ts",
  "test/api/services/{event,recovery,run,txflow,workflow}.test.ts",
  "test/cli/books.test.ts",
  "test/cli/payout/command.test.ts",
];

/** So do these, on the runtime alone. The usual choice is of those that lean most on the store. */
const RUNTIME = IS_THOROUGH
  ? ["test/runtime/**/*.test.ts"]
  : [
      "test/runtime/{dispatcher,event-log,retention}.test.ts",
      "test/runtime/{workflow/messages,execution/two-runtimes,wallets/caps}.test.ts",
    ];

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  resolve: base.resolve,
  test: {
    include: ["test/postgres/*.check.ts", ...SCENARIOS, ...RUNTIME],
    globalSetup: ["test/support/build.ts", "test/postgres/shared-server.ts"],
    testTimeout: IS_THOROUGH ? 1_200_000 : 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    isolate: false,
    maxWorkers: 2,
  },
});
