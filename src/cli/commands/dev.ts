import { startDevnet } from "../devnet.js";
import { type ExitStatus, type Invocation, Misuse } from "../io.js";
import { serveUntilStopped } from "../serving.js";
import { loadSettings } from "../settings/load.js";

export async function dev(invocation: Invocation): Promise<ExitStatus> {
  const settings = loadSettings(invocation);
  // Settings that name a chain probably name its store too, whose executions must never meet another chain.
  if (settings.chain !== undefined) throw new Misuse("dev brings its own chain; unset `chain`, or use sideflow serve");
  const backend = startDevnet(settings);
  return serveUntilStopped(invocation, settings, backend).finally(() => backend.chain.close());
}
