import type { Focus } from "./casts.js";
import { Coverage } from "./coverage.js";
import { Disk } from "./sidecar/disk.js";
import { type Playing, runsOnDevnet, simulate } from "./simulate.js";
import { traceHasher } from "./trace.js";
import type { Onlooker } from "./world/world.js";

export interface BatchOptions extends Focus {
  /** Run i of the batch has this seed plus i. */
  readonly seed: number;
  readonly runs: number;
  /** The batch stops at this many failures. 1 by default. */
  readonly maxFailures?: number;
  readonly onlooker?: Onlooker;
  /** In place of SQLite. The batch closes it. */
  readonly disk?: Disk;
  onFailure?(seed: number, error: unknown): void;
  onProgress?(runs: number, failures: number): void;
}

export interface BatchReport {
  readonly runs: number;
  readonly failures: readonly { readonly seed: number; readonly error: unknown }[];
  readonly coverage: Coverage;
}

/** A prime, so that the seeds that are played twice include some on the devnet. */
const REPLAY_EVERY = 101;

export async function runBatch(options: BatchOptions): Promise<BatchReport> {
  const { maxFailures = 1, cast, sidecars, restores, onlooker, onFailure, onProgress } = options;
  const disk = options.disk ?? (await Disk.open());
  const coverage = new Coverage();
  const onlookers = onlooker ? [onlooker, coverage.onlooker] : [coverage.onlooker];
  const failures: BatchReport["failures"][number][] = [];
  let runs = 0;
  while (runs < options.runs && failures.length < maxFailures) {
    const seed = options.seed + runs++;
    const isReplayed = seed % REPLAY_EVERY === 0;
    coverage.count("Runs", runsOnDevnet(seed) ? "on the devnet" : "on the model ledger");
    if (isReplayed) coverage.count("Runs", "played twice, to compare traces");
    await (isReplayed ? playTwice : simulate)(seed, disk, { onlookers, cast, sidecars, restores }).catch((error) => {
      failures.push({ seed, error });
      onFailure?.(seed, error);
    });
    onProgress?.(runs, failures.length);
  }
  await disk.store.close();
  return { runs, failures, coverage };
}

export async function traceHashOf(
  seed: number,
  disk: Disk,
  { onlookers = [], ...focus }: Playing = {},
): Promise<string> {
  const { onlooker, digest } = traceHasher();
  await simulate(seed, disk, { onlookers: [...onlookers, onlooker], ...focus });
  return digest();
}

async function playTwice(seed: number, disk: Disk, playing: Playing): Promise<void> {
  const first = await traceHashOf(seed, disk, playing);
  const second = await traceHashOf(seed, disk, { ...playing, onlookers: [] });
  if (first !== second) throw new Error(`The same seed gave two traces, ${first} and ${second}`);
}
