import { Command, InvalidArgumentError, Option } from "commander";
import { runBatch } from "./batch.js";
import { CAST_NAMES, type Focus, flagsFor } from "./casts.js";
import { Breach } from "./checkers/checker.js";
import { tracer } from "./trace.js";

const PROGRESS_EVERY = 1_000;

function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number of at most 15 digits.");
}

function sidecarCount(text: string): number {
  if (/^[1-9]$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 9.");
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const { trace, ...options } = new Command("npm run sim --")
  .description("Runs Sideflow under seeded faults, and checks its promises")
  .option("--seed <N>", "the seed of the first run; each further run takes the next", wholeNumber, 1)
  .option("--runs <M>", "how many runs to make", wholeNumber, 1_000)
  .option("--max-failures <K>", "stop after this many runs have failed", wholeNumber, 1)
  .option("--sidecars <N>", "how many sidecars share the store in every run; by default the seed decides", sidecarCount)
  .option("--restores <N>", "how often every run that pays is restored; by default the seed decides", wholeNumber)
  .addOption(new Option("--cast <NAME>", "what every run starts; by default the seed decides").choices(CAST_NAMES))
  .option("--trace", "print everything that callers, hosts, consumers and the ledger see")
  .parse()
  .opts<Focus & { seed: number; runs: number; maxFailures: number; trace?: true }>();

const { runs, failures, coverage } = await runBatch({
  ...options,
  onlooker: trace && tracer(console.log),
  onFailure(seed, error) {
    console.log(`Seed ${seed} failed.`, error instanceof Breach ? error.message : error);
    console.log(
      `  To replay it: npm run sim -- --seed ${seed} --runs 1 ${[...flagsFor(options), "--trace"].join(" ")}`,
    );
  },
  onProgress(done, failed) {
    if (done % PROGRESS_EVERY === 0)
      console.error(`${done} runs, ${failed} failed, ${cpuSeconds().toFixed(0)} s of CPU`);
  },
});

if (!trace && failures.length === 0) console.log(`${coverage}\n`);
const cpuMs = (1_000 * cpuSeconds()) / Math.max(1, runs);
console.log(
  `${runs - failures.length} of ${runs} runs passed, from seed ${options.seed}, at ${cpuMs.toFixed(1)} ms of CPU each`,
);
process.exitCode = failures.length > 0 ? 1 : 0;
