/** Checks of a store, by a look at it that changes nothing. */
import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Refusal } from "../../core/errors.js";
import { causeOf } from "../files.js";
import { readSecretKey } from "../key-file.js";
import { sidecarOptions } from "../serving.js";
import type { Settings } from "../settings/load.js";
import { sharedSettings } from "../shared-settings.js";
import { checkClock, type Known } from "./chain.js";
import { type Finding, fault, ok, warning } from "./finding.js";

const MEGABYTE = 1_000_000;
/** The log alone grows to about a third of this between checkpoints. */
const SPARE_BYTES = 100 * MEGABYTE;

export async function* checkFile(
  path: string,
  { keyFile = `${path}.key` }: Settings,
  known: Known,
): AsyncGenerator<Finding> {
  const place = resolve(path);
  const isNew = !existsSync(path);
  try {
    for (const each of isNew ? [dirname(place)] : [dirname(place), place]) accessSync(each, constants.W_OK);
  } catch (error) {
    yield fault("store", `Cannot write ${place}: ${causeOf(error)}. Mend the path, or its owner`);
    return;
  }
  const { bavail, bsize } = statfsSync(dirname(place));
  if (bavail * bsize < SPARE_BYTES + (isNew ? 0 : statSync(path).size)) {
    yield warning(
      "store",
      `Its disk has ${Math.floor((bavail * bsize) / MEGABYTE)} MB free, too little to make a backup. Make room`,
    );
  }
  if (existsSync(keyFile)) readSecretKey(keyFile);
  else if (!isNew)
    yield warning("store", `There is no key file at ${keyFile}. Put it back, if any flow has sensitive parameters`);
  if (isNew) {
    yield warning("store", `There is none at ${place}. A new one knows of no earlier payment, so check the path`);
    return;
  }
  try {
    const { inspectFile } = await import("../../store/sqlite/inspect.js");
    yield* checkNetwork(await inspectFile(path), known);
    yield ok("store", `${place} is sound`);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "STORE_IN_USE")) throw error;
    yield ok("store", `${place} is being served, so its pages were not checked`);
  }
}

export async function* checkDatabase(url: string, settings: Settings, known: Known): AsyncGenerator<Finding> {
  const { inspectDatabase } = await import("../../store/postgres/inspect.js");
  const seen = await inspectDatabase(url, sharedSettings(sidecarOptions(settings)));
  for (const problem of seen.faults) yield fault("store", problem);
  if (seen.faults.length === 0) yield ok("store", "PostgreSQL would let a sidecar with these settings join");
  if (seen.isNew)
    yield warning("store", "The database has none yet. A new one knows of no earlier payment, so check the URL");
  if (seen.hasOnlyAsynchronousStandbys) {
    yield warning(
      "store",
      "No standby is synchronous, so a failover loses answered calls. Set synchronous_standby_names",
    );
  }
  yield* checkNetwork(seen.network, known);
  yield checkClock("the database's", seen.clockAheadMs);
}

function* checkNetwork(ofStore: string | undefined, { network }: Known): Generator<Finding> {
  if (ofStore === undefined || network === undefined || ofStore === network) return;
  yield fault(
    "store",
    `It belongs to ${ofStore}, but the backend is on ${network}. Each network needs a store of its own`,
  );
}
