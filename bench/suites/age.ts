/** Whether a step, or a message, costs more as a run grows old or as more runs wait. */
import { ResultStatus } from "@sideflow/sdk/v1";
import { type Comparison, compare, timeMs } from "../support/compare.js";
import { using } from "../support/measure.js";
import { atMost, type Plan, type Report } from "../support/report.js";
import { checkCompleted, startMany } from "../support/runs.js";
import { chainOf, RECEIVER } from "../support/workflows.js";
import { type Sidecar, startSidecar } from "../systems/sideflow.js";

const LOOP = JSON.stringify({
  id: "loop",
  name: "loop",
  nodes: [
    { id: "start", type: "start" },
    { id: "task", type: "human-task" },
    { id: "end", type: "end" },
  ],
  edges: [
    { id: "in", source: "start", target: "task" },
    { id: "again", source: "task", target: "task", condition: "context.again" },
    { id: "out", source: "task", target: "end", isDefault: true },
  ],
});

export async function age(plan: Plan): Promise<Report> {
  const step = await using(startSidecar(plan.newFolder()), (sidecar) => oldAgainstYoung(sidecar, plan));
  const message = await using(startSidecar(plan.newFolder()), (few) =>
    using(startSidecar(plan.newFolder()), (many) => manyAgainstFew(few, many, plan)),
  );
  return {
    targets: [
      atMost("A step at a run's 10,000th visit, against its 10th", step.ratio, 1.5),
      atMost("Matching a message among 100,000 waiting runs, against 100", message.ratio, 2),
    ],
    notes: [step.note, message.note],
  };
}

async function oldAgainstYoung({ client }: Sidecar, { isTiny }: Plan): Promise<Comparison> {
  const [oldVisit, samples] = isTiny ? [20, 3] : [10_000, 200];
  const result = { status: ResultStatus.COMPLETED, outputJson: '{"again":true}' };
  async function step(runId: string, times = 1): Promise<void> {
    for (let done = 0; done < times; done++) await client.workflows.completeNode({ runId, nodeId: "task", result });
  }
  await startMany(client, LOOP, "old", 1);
  await startMany(client, LOOP, "young", samples);
  await step("old0", oldVisit - 1);
  await Promise.all(Array.from({ length: samples }, (_, young) => step(`young${young}`, 9)));
  let young = 0;
  return compare("A step of an old run and of a young one, ms", samples, {
    baseline: () => timeMs(() => step(`young${young++}`)),
    other: () => timeMs(() => step("old0")),
  });
}

/** Times a message from its publishing to the end of the run that it is for. Each run that ends is replaced. */
async function manyAgainstFew(few: Sidecar, many: Sidecar, { isTiny }: Plan): Promise<Comparison> {
  const [fewCount, manyCount, warmUps, samples] = isTiny ? [3, 30, 0, 3] : [100, 100_000, 1_000, 300];
  const document = chainOf("receiver", [RECEIVER]);
  async function prepare({ client }: Sidecar, waiting: number): Promise<() => Promise<number>> {
    await startMany(client, document, "run", waiting);
    let next = 0;
    const deliver = async (): Promise<number> => {
      const key = next++;
      const workflow = { case: "name", value: "receiver" } as const;
      await client.workflows.startWorkflow({
        workflow,
        runId: `run${waiting + key}`,
        contextJson: `{"key":${waiting + key}}`,
      });
      return timeMs(async () => {
        await client.workflows.publishMessage({ messageJson: `{"type":"reply","key":${key}}` });
        checkCompleted((await client.runs.awaitRun({ runId: `run${key}` })).run);
      });
    };
    for (let done = 0; done < warmUps; done++) await deliver();
    return deliver;
  }
  const cases = { baseline: await prepare(few, fewCount), other: await prepare(many, manyCount) };
  return compare("A message among many waiting runs and among few, ms", samples, cases);
}
