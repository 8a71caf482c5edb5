import type { Focus } from "./casts.js";
import { ModelLedger } from "./chain/model-ledger.js";
import { newCheckers } from "./checkers/all.js";
import { playScenario } from "./scenario.js";
import type { Disk } from "./sidecar/disk.js";
import { type Onlooker, World } from "./world/world.js";

/** A run on the real builder and the devnet costs several times what one on the model does, so few seeds get one. */
const DEVNET_EVERY = 100;

export function runsOnDevnet(seed: number): boolean {
  return seed % DEVNET_EVERY === 0;
}

export interface Playing extends Focus {
  readonly onlookers?: readonly Onlooker[];
}

/** Plays the run that a seed stands for. Rejects with the first breach of a promise, or with any other error. */
export async function simulate(seed: number, disk: Disk, { onlookers = [], ...focus }: Playing = {}): Promise<void> {
  const world = new World(seed);
  for (const onlooker of [...onlookers, ...newCheckers()]) world.watch(onlooker);
  const authoritativeAbsence = world.random.chance(0.7);
  const ledger = runsOnDevnet(seed)
    ? await (await import("./chain/devnet-ledger.js")).devnetLedger(world.clock, authoritativeAbsence)
    : new ModelLedger(world.clock, authoritativeAbsence);
  await disk.wipe(world.clock);
  await world.play(() => playScenario(world, { disk, ledger, mustPay: runsOnDevnet(seed), ...focus }));
}
