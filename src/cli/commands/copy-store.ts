import { jsonObject } from "../../core/json/value.js";
import { copyStore as copy } from "../../store/copy.js";
import { isPostgresUrl } from "../../store/location.js";
import { requireStoreFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { loadSettings } from "../settings/load.js";

/** The URL is a setting and not an argument, so that its password can stay out of the command line. */
export async function copyStore(invocation: Invocation, path: string): Promise<ExitStatus> {
  const { store = "" } = loadSettings(invocation);
  if (!isPostgresUrl(store))
    throw new Misuse("Name the database to copy into, as --store postgres://… or SIDEFLOW_STORE");
  requireStoreFile(path);
  const runs = await copy(path, store);
  invocation.output.result(jsonObject({ runs: BigInt(runs) }), [
    `Copied ${runs} ${runs === 1 ? "run" : "runs"}. ${path} is retired, and no sidecar will serve it again.`,
    "If any flow has sensitive parameters, give every sidecar that store's key as --key-file.",
  ]);
  return EXIT.success;
}
