import { cpuMs, familyOf, memoryMb, program } from "../support/processes.js";
import { requireIsolation } from "./peers.js";
import { startPostgres } from "./postgres.js";
import type { System } from "./system.js";

/** DBOS is a library, so its workflows run in the generator, and its server is PostgreSQL. */
export async function startDbos(folder: string): Promise<System> {
  requireIsolation();
  const { server, url } = await startPostgres(folder);
  const generator = program("systems/dbos-generator", url);
  const total = (read: (pid: number) => number): number =>
    familyOf(server.pid).reduce((sum, pid) => sum + read(pid), 0);
  return {
    generator,
    serverCpuMs: () => total(cpuMs),
    serverMemoryMb: () => total((pid) => memoryMb(pid, "Pss")),
    async stop() {
      await generator.stop();
      await server.stop("SIGQUIT");
    },
  };
}
