import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPostgres } from "../../bench/systems/postgres.js";

/** Vitest's global setup: one server, in which each test makes a database of its own. */
export async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-postgres-"));
  const { server, url } = await startPostgres(folder);
  provide("postgresUrl", url);
  return async () => {
    await server.stop("SIGQUIT");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
}
