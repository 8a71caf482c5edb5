import type { Process } from "../support/processes.js";

/** An engine that is ready to be loaded, with its server, its application and its load generator in separate processes. */
export interface System {
  readonly generator: Process;
  serverCpuMs(): number;
  serverMemoryMb(): number;
  stop(): Promise<void>;
}

/** Starts an engine on fresh data in `folder`. */
export type StartSystem = (folder: string) => Promise<System>;
