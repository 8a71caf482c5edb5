import { generateLoads } from "../support/load.js";
import { type Context, STEPS } from "../support/workload.js";
import { requirePeer } from "./peers.js";

interface Dbos {
  setConfig(config: object): void;
  launch(): Promise<void>;
  registerWorkflow<Workflow>(workflow: Workflow, options: { name: string }): Workflow;
  runStep<Result>(action: () => Promise<Result>, options: { name: string }): Promise<Result>;
}

const { DBOS } = requirePeer<{ DBOS: Dbos }>("@dbos-inc/dbos-sdk");

async function steps(context: Context): Promise<Context> {
  let { step } = context;
  for (let index = 0; index < STEPS; index++) step = await DBOS.runStep(async () => step + 1, { name: `n${index}` });
  return { ...context, step };
}

const run = DBOS.registerWorkflow(steps, { name: "bench" });
// Its information lines would go to standard output, which carries the outcomes.
DBOS.setConfig({
  name: "bench",
  systemDatabaseUrl: process.argv[2],
  runAdminServer: false,
  enableOTLP: false,
  logLevel: "error",
});
await DBOS.launch();
await generateLoads((contexts) => Promise.all(contexts.map((context) => run(context))));
