/** One run: a cast is drawn from the seed, faults strike for a while, and then everything has to come to rest. */
import { DEFAULT_POLICY } from "../src/txflow/compile/policy.js";
import { Client } from "./callers/client.js";
import { ExecutionWorkload } from "./callers/execution-workload.js";
import { Operator } from "./callers/operator.js";
import { PayoutWorkload } from "./callers/payout-workload.js";
import { WorkflowWorkload } from "./callers/workflow-workload.js";
import type { Workload } from "./callers/workload.js";
import { type Ledger, PAYERS } from "./chain/ledger.js";
import { ADA, Network } from "./chain/network.js";
import { type GeneratedFlow, generateFlow } from "./generate/txflow.js";
import { generateWorkflow } from "./generate/workflow.js";
import { Host } from "./hosts/host.js";
import { drawOffers } from "./hosts/offers.js";
import type { Disk } from "./sidecar/disk.js";
import { Fleet } from "./sidecar/fleet.js";
import type { Settings } from "./sidecar/sidecar.js";
import { SECRET } from "./world/planted-values.js";
import type { Random } from "./world/random.js";
import type { World } from "./world/world.js";

/** How many runs of each kind a scenario starts, and whether its workflows have children. */
interface Cast {
  readonly workflows: number;
  readonly executions: number;
  readonly hasChildren?: true;
  readonly hasPayout?: true;
}

/** Most are small, which keeps a run cheap and its trace readable. */
const CASTS: readonly Cast[] = [
  ...times(8, { workflows: 1, executions: 0 }),
  ...times(1, { workflows: 2, executions: 0 }),
  ...times(6, { workflows: 0, executions: 1 }),
  ...times(2, { workflows: 0, executions: 2 }),
  ...times(1, { workflows: 0, executions: 3 }),
  ...times(1, { workflows: 1, executions: 0, hasChildren: true }),
  ...times(1, { workflows: 1, executions: 1, hasChildren: true }),
  ...times(1, { workflows: 0, executions: 0, hasPayout: true }),
  ...times(1, { workflows: 0, executions: 1, hasPayout: true }),
];

const SIDECAR_COUNTS = [1, 1, 1, 1, 1, 1, 1, 1, 2, 3];

function times(count: number, cast: Cast): Cast[] {
  return Array(count).fill(cast);
}

export interface Staging {
  readonly disk: Disk;
  readonly ledger: Ledger;
  readonly mustPay: boolean;
  /** Without it, the seed decides. */
  readonly sidecars?: number;
}

export async function playScenario(world: World, { disk, ledger, mustPay, ...staging }: Staging): Promise<void> {
  const { random } = world;
  const cast = random.pick(CASTS.filter(({ executions }) => executions > 0 || !mustPay));
  const settlementDepth = random.between(1, 3);
  const settings = drawSettings(random, settlementDepth);
  const network = new Network(world, ledger, settlementDepth);
  const { sidecars = random.pick(SIDECAR_COUNTS) } = staging;
  const fleet = new Fleet(world, disk.store, network, settings, sidecars);
  const client = new Client(world, fleet);
  const hosts = drawOffers(random, sidecars > 1 && random.chance(0.5));
  for (const offers of hosts) new Host(world, fleet, network, offers);

  const flows = Array.from({ length: random.between(1, cast.executions > 1 ? 2 : 1) }, (_, index) =>
    generateFlow(random, `flow-${index}`, settlementDepth),
  ).filter(() => cast.executions > 0 || cast.hasChildren);
  const workflow = cast.workflows ? generateWorkflow(random, "workflow", cast.hasChildren && flows[0]) : undefined;
  const amount = fund(random, ledger);
  const orders = Array.from({ length: cast.executions }, () => ({ flow: random.pick(flows), lovelace: amount() }));
  const workloads: Workload[] = [new ExecutionWorkload(world, client, orders)];
  if (workflow)
    workloads.push(new WorkflowWorkload(world, client, workflow, Array.from({ length: cast.workflows }, amount)));
  if (cast.hasPayout) workloads.push(new PayoutWorkload(world, client, ledger));
  const { policy, resumeAfterRestart } = settings;
  const chosen = JSON.stringify({
    ...cast,
    hosts,
    settlementDepth,
    resumeAfterRestart,
    contention: policy?.spendingContention,
  });
  for (const description of [chosen, ...[workflow ?? [], flows].flat().map(({ document }) => document)]) {
    world.see({ kind: "scenario", description });
  }

  world.see({ kind: "fleet", sidecars });

  const usesChain = flows.length > 0 || cast.hasPayout;
  if (usesChain) world.spawn(network.makeBlocks());
  const operator = new Operator(world, client, workloads);
  const started = register(client, flows).then(() => Promise.all(workloads.map((workload) => workload.start())));
  const stormy = world.sleep(4_000, usesChain ? 25_000 : 12_000).then(() => world.calmDown());
  await Promise.all([started, stormy, operator.attendUntilCalm()]);
  await operator.bringToRest();
  await network.sendEverythingAgain();
  await client.repeatAll();
  const views = await operator.readEverything();
  const searched = flows.some(({ hasMemo }) => hasMemo) ? [disk, fleet.database] : [];
  world.see({ kind: "end", views, leaks: searched.flatMap((place) => place?.tablesWith(SECRET) ?? []) });
}

function drawSettings(random: Random, settlementDepth: number): Settings {
  const spendingContention = random.pick(["SERIALIZE", "SERIALIZE", "SERIALIZE", "REJECT", "ALLOW"] as const);
  return {
    policy: {
      ...DEFAULT_POLICY,
      spendingContention,
      maxQueueWaitMs: random.pick([10_000, 120_000]),
      // A payout's batches have this one. A cancelled batch that never arrived is at rest only once it has expired.
      defaultValidityWindowMs: random.pick([10_000, 40_000]),
    },
    settlementDepth,
    resumeAfterRestart: random.chance(0.85),
    secretKey: Buffer.from("simulated"),
    messageRetentionMs: 30 * 86_400_000,
  };
}

/** Gives the payers a few coins, and returns a source of amounts. They may be equal, and too large for a double. */
function fund(random: Random, ledger: Ledger): () => bigint {
  const base = random.chance(0.1) ? 2n ** 53n + 1n : 5n * ADA;
  for (const { address } of PAYERS) {
    for (let coins = random.between(1, 3); coins > 0; coins--) ledger.fund(address, base * random.pick([2n, 20n, 20n]));
  }
  return () => base + random.pick([0n, 0n, 2n]);
}

async function register(client: Client, flows: readonly GeneratedFlow[]): Promise<void> {
  for (const { document } of flows) {
    const { name, diagnostics } = await client.insist(({ executions }) => executions.register(document));
    if (!name) throw new Error(`A generated TxFlow is not valid: ${JSON.stringify(diagnostics)}`);
  }
}
