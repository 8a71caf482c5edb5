import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort, Process } from "../support/processes.js";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
/** PostgreSQL refuses to run as root. */
const NOBODY = 65_534;

export interface Postgres {
  readonly server: Process;
  readonly url: string;
  /** Starts a server that has stopped, on the same data and port. */
  startAgain(env?: NodeJS.ProcessEnv): Promise<Process>;
}

/**
 * Starts PostgreSQL with its default settings, from Debian's folder or else from the `PATH`. With `primaryUrl`, it is
 * that server's standby.
 */
export async function startPostgres(
  folder: string,
  moreSettings: readonly string[] = [],
  primaryUrl?: string,
): Promise<Postgres> {
  const version = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort().at(-1) : undefined;
  const tool = (name: string): string => (version ? join(DEBIAN_FOLDER, version, "bin", name) : name);
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY, cwd: folder } : undefined;
  if (user) chownSync(folder, NOBODY, NOBODY);
  const run = (name: string, flags: string[]) => promisify(execFile)(tool(name), ["-D", folder, ...flags], user);
  if (primaryUrl) await run("pg_basebackup", ["-d", primaryUrl, "--write-recovery-conf", "--checkpoint=fast"]);
  else await run("initdb", ["-A", "trust", "-U", "postgres"]);
  const port = String(await freePort());
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", ...moreSettings].flatMap((each) => [
    "-c",
    each,
  ]);
  async function start(env?: NodeJS.ProcessEnv): Promise<Process> {
    const server = new Process([tool("postgres"), "-D", folder, "-p", port, ...settings], {
      ...user,
      env: { ...process.env, ...env },
    });
    await server.until(async () => execFileSync(tool("pg_isready"), ["-h", "127.0.0.1", "-p", port]));
    return server;
  }
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres?sslmode=disable`;
  return { server: await start(), url, startAgain: start };
}
