/** Validating and running something ten times as large. Each case has a fresh sidecar, warmed by a small one of its kind. */
import { attach, completed, type Sideflow } from "@sideflow/sdk";
import { stringify } from "yaml";
import { comparisonOf, timeMs } from "../support/compare.js";
import { MODES, paymentsFlow } from "../support/flows.js";
import { timingOf, using } from "../support/measure.js";
import { memoryMb } from "../support/processes.js";
import { atMost, type Plan, type Report } from "../support/report.js";
import { checkCompleted, register } from "../support/runs.js";
import { chainOf, STEP, waitFor } from "../support/workflows.js";
import { contextFor, STEPS } from "../support/workload.js";
import { type SidecarChoices, startSidecar } from "../systems/sideflow.js";

interface Dimension {
  readonly baseSize: number;
  readonly choices?: SidecarChoices;
  /** Does beforehand what must not be timed. */
  prepare?(size: number): void;
  run(client: Sideflow, size: number): Promise<void>;
}

const wait = { seconds: 600n };
/** A call may make only 100 moves, and a wait begins a new one. */
const ACTIONS_BETWEEN_WAITS = 50;

const DIMENSIONS: Record<string, Dimension> = {
  nodes: {
    baseSize: 500,
    run(client, size) {
      const nodes = Array.from({ length: size }, (_, index) =>
        index % ACTIONS_BETWEEN_WAITS ? STEP : waitFor("PT0S"),
      );
      return runWorkflow(client, chainOf("nodes", nodes), contextFor(0));
    },
  },
  ...Object.fromEntries(MODES.map((mode) => [`${mode} steps`, stepsIn(mode)])),
  "nodes to validate in JSON": validating(1_500, (document) => document),
  "nodes to validate in YAML": validating(1_200, (document) => stringify(JSON.parse(document))),
  "items of a for-each": {
    baseSize: 1_000,
    run(client, size) {
      const forEach = { items: "context.orders", as: "order", concurrency: 16, collect: "steps" };
      const config = { actionType: "step", inputs: { order: "context.order" }, sideflow: { forEach } };
      const orders = Array.from({ length: size }, (_, id) => ({ id, customer: `customer-${id}`, lovelace: 5_000_000 }));
      return runWorkflow(client, chainOf("items", [{ type: "action", config }]), { orders });
    },
  },
  "context kilobytes": {
    baseSize: 300,
    run(client, size) {
      const order = Array.from({ length: size }, (_, serial) => contextFor(serial).order);
      return runWorkflow(client, chainOf("context", Array(STEPS).fill(STEP)), { order });
    },
  },
};

/** Ten times either size is close to the limit on a document. */
function validating(baseSize: number, write: (json: string) => string): Dimension {
  const documents = new Map<number, string>();
  return {
    baseSize,
    prepare: (size) => documents.set(size, write(chainOf("validated", Array(size).fill(STEP)))),
    async run({ engine }, size) {
      const { valid, diagnostics } = await engine.validateWorkflow({ document: documents.get(size) });
      if (!valid) throw new Error(`The workflow is not valid: ${diagnostics[0]?.message}`);
    },
  };
}

function stepsIn(mode: (typeof MODES)[number]): Dimension {
  return {
    baseSize: 30,
    choices: { command: "dev", flags: ["--block-interval", "10ms"] },
    async run({ txflows }, size) {
      const flow = { case: "document", value: paymentsFlow(size, mode) } as const;
      checkCompleted((await txflows.startTxFlow({ flow, wait })).result);
    },
  };
}

export async function size(plan: Plan): Promise<Report> {
  const comparisons = [];
  for (const [name, dimension] of Object.entries(DIMENSIONS)) {
    const base = plan.isTiny ? 1 : dimension.baseSize;
    const samples: Record<"small" | "large", Record<"ms" | "mb", number>>[] = [];
    for (let round = 0; round < timingOf(plan).rounds; round++) {
      samples.push({
        small: await measure(plan, dimension, base, base),
        large: await measure(plan, dimension, base, 10 * base),
      });
    }
    const of = (figure: "ms" | "mb"): ReturnType<typeof comparisonOf> =>
      comparisonOf(
        `${10 * base} ${name} and ${base}, ${figure === "ms" ? "ms" : "peak MB"}`,
        samples.map(({ small }) => small[figure]),
        samples.map(({ large }) => large[figure]),
      );
    comparisons.push({ time: of("ms"), memory: of("mb") });
  }
  return {
    targets: [
      atMost(
        "Ten times the nodes, items, steps or context: time, at worst",
        Math.max(...comparisons.map(({ time }) => time.ratio)),
        12,
      ),
      atMost(
        "Ten times the nodes, items, steps or context: memory, at worst",
        Math.max(...comparisons.map(({ memory }) => memory.ratio)),
        12,
      ),
    ],
    notes: comparisons.flatMap(({ time, memory }) => [time.note, memory.note]),
  };
}

function measure(
  plan: Plan,
  { choices, prepare, run }: Dimension,
  base: number,
  size: number,
): Promise<{ ms: number; mb: number }> {
  return using(startSidecar(plan.newFolder(), choices), async ({ client, process }) => {
    await attach(client, { executors: { step: () => completed({ step: 1 }) } }).id();
    for (const each of [base + 1, size]) prepare?.(each);
    // Of another size, so that its definition is not the one that is timed.
    await run(client, base + 1);
    return { ms: await timeMs(() => run(client, size)), mb: memoryMb(process.pid, "VmHWM") };
  });
}

async function runWorkflow(client: Sideflow, document: string, context: object): Promise<void> {
  const request = {
    workflow: await register(client, document),
    contextJson: JSON.stringify(context),
    wait,
    omitHistory: true,
  };
  checkCompleted((await client.workflows.startWorkflow(request)).run);
}
