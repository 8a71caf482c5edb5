/** One run: a cast is drawn from the seed, faults strike for a while, and then everything has to come to rest. */
import { DEFAULT_POLICY } from "../src/txflow/compile/policy.js";
import { Client } from "./callers/client.js";
import { ExecutionWorkload, type Order } from "./callers/execution-workload.js";
import { Operator } from "./callers/operator.js";
import { PayoutWorkload } from "./callers/payout-workload.js";
import { WorkflowWorkload } from "./callers/workflow-workload.js";
import type { Workload } from "./callers/workload.js";
import { CAST_NAMES, CASTS, type Cast, type CastName, type Focus } from "./casts.js";
import { type Ledger, PAYERS } from "./chain/ledger.js";
import { ADA, Network } from "./chain/network.js";
import { type GeneratedFlow, generateFlow } from "./generate/txflow.js";
import { generateWorkflow } from "./generate/workflow.js";
import { Host } from "./hosts/host.js";
import { drawOffers } from "./hosts/offers.js";
import { Archive } from "./sidecar/archive.js";
import type { Disk } from "./sidecar/disk.js";
import { Fleet } from "./sidecar/fleet.js";
import type { Settings } from "./sidecar/sidecar.js";
import { CHAIN_FAULTS, RACE_FAULTS } from "./world/faults.js";
import { SECRET } from "./world/planted-values.js";
import type { Random } from "./world/random.js";
import type { World } from "./world/world.js";

const SIDECAR_COUNTS = [1, 1, 1, 1, 1, 1, 1, 1, 2, 3];

export interface Staging extends Focus {
  readonly disk: Disk;
  readonly ledger: Ledger;
  readonly mustPay: boolean;
}

export async function playScenario(world: World, { disk, ledger, mustPay, ...focus }: Staging): Promise<void> {
  const { random } = world;
  const { cast: castName = drawCast(random, mustPay), sidecars = random.pick(SIDECAR_COUNTS) } = focus;
  const cast: Cast = CASTS[castName];
  if (cast.isRough) world.faults.dwellOn(CHAIN_FAULTS);
  else if (sidecars > 1 && random.chance(0.4)) world.faults.dwellOn(RACE_FAULTS);
  const settings = drawSettings(random, cast);
  const { settlementDepth, resumeAfterRestart, runRetentionMs, policy } = settings;
  const network = new Network(world, ledger, settlementDepth, random.chance(0.6));
  const archive = new Archive(world, disk.store);
  const fleet = new Fleet(world, archive.store, network, settings, sidecars);
  const client = new Client(world, fleet);
  const hosts = drawOffers(random, sidecars > 1 && random.chance(0.5));
  for (const offers of hosts) new Host(world, fleet, network, offers);

  const chosen = { cast: castName, hosts, settlementDepth, resumeAfterRestart, runRetentionMs };
  world.see({ kind: "scenario", description: JSON.stringify(chosen) });
  world.see({ kind: "rules", contention: policy.spendingContention, namesSpenders: network.namesSpenders });
  world.see({ kind: "fleet", sidecars });

  const usesChain = cast.executions > 0 || cast.hasChildren || cast.payoutBy !== undefined;
  const flows = Array.from({ length: usesChain ? random.between(1, cast.executions > 1 ? 2 : 1) : 0 }, (_, index) =>
    generateFlow(random, `flow-${index}`, settlementDepth, cast.isRough),
  );
  for (const { document } of flows) world.see({ kind: "scenario", description: document });
  const workloads = workloadsOf(cast, { world, client, ledger, flows });

  if (usesChain) world.spawn(network.makeBlocks());
  const operator = new Operator(world, client, workloads, archive);
  const started = register(client, flows).then(() => Promise.all(workloads.map((workload) => workload.start())));
  const stormy = world.sleep(cast.isRough ? 10_000 : 4_000, usesChain ? 25_000 : 12_000).then(() => world.calmDown());
  await Promise.all([started, stormy, operator.attendUntilCalm()]);
  await operator.bringToRest();
  world.see({ kind: "rest" });
  await network.sendEverythingAgain();
  await client.repeatAll();
  const views = await operator.readEverything();
  const searched = flows.some(({ hasMemo }) => hasMemo) ? [disk, fleet.database] : [];
  world.see({ kind: "end", views, leaks: searched.flatMap((place) => place?.tablesWith(SECRET) ?? []) });
}

function drawCast(random: Random, mustPay: boolean): CastName {
  const allowed = CAST_NAMES.filter((name) => CASTS[name].executions > 0 || !mustPay);
  return random.pick(allowed.flatMap((name) => Array<CastName>(CASTS[name].weight).fill(name)));
}

interface Stage {
  readonly world: World;
  readonly client: Client;
  readonly ledger: Ledger;
  readonly flows: readonly GeneratedFlow[];
}

function workloadsOf(cast: Cast, { world, client, ledger, flows }: Stage): Workload[] {
  const { random, faults } = world;
  const amount = fund(random, ledger);
  const order = (): Order => ({ flow: random.pick(flows), lovelace: amount() });
  const executions = new ExecutionWorkload(world, client, Array.from({ length: cast.executions }, order));
  const mayTakeId = async (childId: string): Promise<void> => {
    if (faults.strikes("child's id taken")) await executions.squat(childId, order());
  };
  const isForWorkflow = cast.payoutBy === "workflow";
  const payouts = cast.payoutBy && new PayoutWorkload(world, client, ledger, { mayTakeId }, isForWorkflow);
  const workloads = payouts ? [executions, payouts] : [executions];
  if (cast.workflows === 0) return workloads;
  const workflow = generateWorkflow(random, "workflow", {
    flow: cast.hasChildren && flows[0],
    hasPayout: isForWorkflow,
  });
  world.see({ kind: "scenario", description: workflow.document });
  const parenting = { mayTakeId, sealedPayout: payouts && (() => payouts.sealed()) };
  const amounts = Array.from({ length: cast.workflows }, amount);
  return [...workloads, new WorkflowWorkload(world, client, workflow, amounts, parenting)];
}

function drawSettings(
  random: Random,
  { isRough }: Cast,
): Settings & Required<Pick<Settings, "policy" | "settlementDepth">> {
  const spendingContention = random.pick([
    "SERIALIZE",
    "SERIALIZE",
    isRough ? "ALLOW" : "SERIALIZE",
    "REJECT",
    "ALLOW",
  ] as const);
  return {
    policy: {
      ...DEFAULT_POLICY,
      spendingContention,
      maxQueueWaitMs: random.pick([10_000, 120_000]),
      // A payout's batches have this one. A cancelled batch that never arrived is at rest only once it has expired.
      defaultValidityWindowMs: random.pick([10_000, 40_000]),
    },
    settlementDepth: random.between(isRough ? 2 : 1, 3),
    runRetentionMs: random.maybe(0.2, random.between(1_000, 6_000)),
    hostPatienceMs: random.maybe(0.2, 3_000),
    resumeAfterRestart: random.chance(0.85),
    secretKey: Buffer.from("simulated"),
    messageRetentionMs: 30 * 86_400_000,
  };
}

/** Gives the payers a few coins, and returns a source of amounts. They may be equal, and too large for a double. */
function fund(random: Random, ledger: Ledger): () => bigint {
  const base = random.chance(0.1) ? 2n ** 53n + 1n : 5n * ADA;
  for (const { address } of PAYERS) {
    for (let coins = random.between(1, 4); coins > 0; coins--) ledger.fund(address, base * random.pick([2n, 20n, 20n]));
  }
  return () => base + random.pick([0n, 0n, 2n]);
}

async function register(client: Client, flows: readonly GeneratedFlow[]): Promise<void> {
  for (const { document } of flows) {
    const { name, diagnostics } = await client.insist(({ executions }) => executions.register(document));
    if (!name) throw new Error(`A generated TxFlow is not valid: ${JSON.stringify(diagnostics)}`);
  }
}
