import { statSync } from "node:fs";
import { jsonObject } from "../../core/json/value.js";
import { copyStore as copy } from "../../store/copy.js";
import { isPostgresUrl } from "../../store/location.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";
import { loadSettings } from "../settings/load.js";

/** The URL is a setting and not an argument, so that its password can stay out of the command line. */
export async function copyStore(invocation: Invocation, path: string): Promise<ExitStatus> {
  const { store = "" } = loadSettings(invocation);
  if (!isPostgresUrl(store))
    throw new Misuse("Name the database to copy into, as --store postgres://… or SIDEFLOW_STORE");
  if (!statSync(path, { throwIfNoEntry: false })?.size) throw new Misuse(`There is no store at ${path}`);
  const runs = await copy(path, store);
  invocation.output.result(jsonObject({ runs: BigInt(runs) }), [
    `Copied ${runs} ${runs === 1 ? "run" : "runs"}. Never start a sidecar on ${path} again: both copies would pay.`,
    "If any flow has sensitive parameters, give every sidecar that store's key as --key-file.",
  ]);
  return EXIT.success;
}
