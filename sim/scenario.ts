/** One run: a cast is drawn from the seed, faults strike for a while, and then everything has to come to rest. */

import { DEFAULT_POLICY } from "../src/txflow/compile/policy.js";
import { DAY_MS } from "../src/txflow/document/duration.js";
import { Client } from "./callers/client.js";
import { Company } from "./callers/company.js";
import { Keyholder } from "./callers/keyholder.js";
import { Operator } from "./callers/operator.js";
import { Releaser } from "./callers/releaser.js";
import { CAST_NAMES, CASTS, type Cast, type CastName, type Focus } from "./casts.js";
import { drawCap, letDaysPass } from "./chain/days.js";
import type { Ledger } from "./chain/ledger.js";
import { Network } from "./chain/network.js";
import { drawVault } from "./chain/vault.js";
import { type GeneratedFlow, generateFlow } from "./generate/txflow.js";
import { Host } from "./hosts/host.js";
import { drawOffers } from "./hosts/offers.js";
import { Archive } from "./sidecar/archive.js";
import { Backups } from "./sidecar/backups.js";
import type { Disk } from "./sidecar/disk.js";
import { Fleet } from "./sidecar/fleet.js";
import type { Settings } from "./sidecar/sidecar.js";
import { CHAIN_FAULTS, RACE_FAULTS } from "./world/faults.js";
import { SECRET } from "./world/planted-values.js";
import type { Random } from "./world/random.js";
import type { World } from "./world/world.js";

const SIDECAR_COUNTS = [1, 1, 1, 1, 1, 1, 1, 1, 2, 3];
const RESTORE_COUNTS = [0, 0, 0, 0, 0, 0, 0, 1, 1, 2];

/** The applications and the operator, from the start or a restore until the next restore. */
interface Callers {
  readonly client: Client;
  readonly operator: Operator;
  /** Resolves once every run has been started, and faults have stopped. */
  readonly busy: Promise<unknown>;
}

export interface Staging extends Focus {
  readonly disk: Disk;
  readonly ledger: Ledger;
  readonly mustPay: boolean;
}

export async function playScenario(world: World, { disk, ledger, mustPay, ...focus }: Staging): Promise<void> {
  const { random } = world;
  const { cast: castName = drawCast(random, mustPay, Boolean(focus.restores)) } = focus;
  const { sidecars = random.pick(SIDECAR_COUNTS) } = focus;
  const cast: Cast = CASTS[castName];
  const usesChain = pays(cast);
  const restores = usesChain ? (focus.restores ?? random.pick(RESTORE_COUNTS)) : 0;
  if (cast.isRough) world.faults.dwellOn(CHAIN_FAULTS);
  else if (sidecars > 1 && random.chance(0.4)) world.faults.dwellOn(RACE_FAULTS);
  // The checkers learn from a parent's events what its children pay for.
  if (restores > 0) world.faults.leaveOut("operator compacts");
  // After a restore, only a true repeat can be expected to find its payment.
  if (restores > 0) world.faults.leaveOut("payment's id reused");
  const settings = drawSettings(random, cast, restores > 0);
  const { settlementDepth, resumeAfterRestart, runRetentionMs, policy, transactionMarks, maxValidityMs } = settings;
  const network = new Network(
    world,
    ledger,
    settlementDepth,
    random.chance(0.6),
    random.chance(0.95),
    !cast.invoices || random.chance(0.6),
  );
  const archive = new Archive(world, disk.store);
  const fleet = new Fleet(world, archive.store, network, settings, sidecars);
  const hosts = drawOffers(random, sidecars > 1 && random.chance(0.5));
  for (const offers of hosts) new Host(world, fleet, network, offers);

  const chosen = { cast: castName, hosts, settlementDepth, resumeAfterRestart, runRetentionMs, transactionMarks };
  const { namesSpenders } = network;
  const [canAdopt, holdSlots] = [transactionMarks && network.givesHistories, maxValidityMs / 1_000];
  world.see({ kind: "scenario", description: JSON.stringify(chosen) });
  for (const { signers } of settings.wallets ?? []) world.see({ kind: "scenario", description: `signers: ${signers}` });
  world.see({ kind: "rules", contention: policy.spendingContention, namesSpenders, canAdopt, holdSlots });
  world.see({ kind: "fleet", sidecars });
  for (const { address, maxPerDay: { lovelace } = {} } of settings.wallets ?? [])
    if (address && lovelace) world.see({ kind: "capped", address, lovelace });

  const flows = Array.from({ length: usesChain ? random.between(1, cast.executions > 1 ? 2 : 1) : 0 }, (_, index) =>
    generateFlow(random, `flow-${index}`, settlementDepth, cast),
  );
  for (const { document } of flows) world.see({ kind: "scenario", description: document });
  const company = new Company(world, cast, network, flows);
  const releaser = new Releaser(world, canAdopt);
  const backups = new Backups(world, disk, fleet);
  if (usesChain) world.spawn(network.makeBlocks());
  if (cast.isCapped && restores === 0) world.spawn(letDaysPass(world, network));

  function newCallers(survivors?: ReadonlySet<string>): Callers {
    const client = new Client(world, fleet);
    const workloads = company.workloads(client, survivors);
    const operator = new Operator(world, client, workloads, archive, releaser, new Keyholder(world, client, network));
    const started = register(client, flows).then(() => Promise.all(workloads.map((workload) => workload.start())));
    const busy = Promise.all([started, operator.attendUntilCalm()]);
    world.spawn(busy);
    return { client, operator, busy };
  }

  let callers = newCallers();
  for (let left = restores; left > 0; left--) {
    await backups.keepTaking();
    const survivors = await backups.restore(() => callers.client.close());
    if (survivors) callers = newCallers(survivors);
  }
  const { client, operator, busy } = callers;
  await (restores > 0
    ? world.sleep(0, 15_000)
    : world.sleep(cast.isRough ? 10_000 : 4_000, usesChain ? 25_000 : 12_000));
  // A schedule is due once a minute.
  if (cast.hasSchedule) await world.sleep(50_000, 170_000);
  world.calmDown();
  await busy;
  await operator.bringToRest();
  world.see({ kind: "rest" });
  await network.sendEverythingAgain();
  await client.repeatAll();
  const views = await operator.readEverything();
  if (restores > 0) await releaser.report(client).then(() => backups.tellPurposes());
  const searched = flows.some(({ hasMemo }) => hasMemo) ? [disk, fleet.database] : [];
  const leaks = await Promise.all(searched.map((place) => place?.tablesWith(SECRET) ?? []));
  world.see({ kind: "end", views, leaks: leaks.flat() });
}

function pays({ executions, hasChildren, payoutBy, hasPayments }: Cast): boolean {
  return executions > 0 || hasChildren === true || payoutBy !== undefined || hasPayments === true;
}

function drawCast(random: Random, mustPay: boolean, mustRestore: boolean): CastName {
  const allowed = CAST_NAMES.filter((name) =>
    mustPay ? CASTS[name].executions > 0 : !mustRestore || pays(CASTS[name]),
  );
  return random.pick(allowed.flatMap((name) => Array<CastName>(CASTS[name].weight).fill(name)));
}

function drawSettings(
  random: Random,
  { isRough, isMultisig, isCapped }: Cast,
  isRestored: boolean,
): Settings & Required<Pick<Settings, "policy" | "settlementDepth" | "transactionMarks" | "maxValidityMs">> {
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
    // Only bodies with no mark can be equal.
    transactionMarks: random.chance(isRestored ? 0.92 : 0.7),
    // A hold lasts this long.
    maxValidityMs: isRestored ? random.pick([10_000, 20_000]) : DAY_MS,
    runRetentionMs: random.maybe(isRestored ? 0 : 0.2, random.between(1_000, 6_000)),
    hostPatienceMs: random.maybe(0.2, 3_000),
    resumeAfterRestart: random.chance(0.85),
    wallets: isMultisig ? [drawVault(random)] : isCapped ? [drawCap(random)] : [],
    secretKey: Buffer.from("simulated"),
    messageRetentionMs: 30 * 86_400_000,
  };
}

async function register(client: Client, flows: readonly GeneratedFlow[]): Promise<void> {
  for (const { document } of flows) {
    const { name, diagnostics } = await client.insist(({ executions }) => executions.register(document));
    if (!name) throw new Error(`A generated TxFlow is not valid: ${JSON.stringify(diagnostics)}`);
  }
}
