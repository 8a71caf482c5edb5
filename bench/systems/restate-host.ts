import { createServer, type Http2ServerRequest, type Http2ServerResponse } from "node:http2";
import { type Context, STEPS } from "../support/workload.js";
import { requirePeer } from "./peers.js";

interface Journal {
  run<Result>(name: string, action: () => Result): Promise<Result>;
}

interface Restate {
  workflow(definition: { name: string; handlers: object }): unknown;
  createEndpointHandler(options: {
    services: unknown[];
  }): (request: Http2ServerRequest, response: Http2ServerResponse) => void;
}

// The SDK needs this one function of Node.js 22. With it, every system runs on the same Node.js.
Object.assign(Promise, {
  withResolvers(): object {
    const resolvers = {};
    const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
    return { ...resolvers, promise };
  },
});
// By default it logs two lines for each workflow, which is no part of the work being compared.
process.env.RESTATE_LOGGING = "WARN";

const restate = requirePeer<Restate>("@restatedev/restate-sdk");

async function run(journal: Journal, context: Context): Promise<Context> {
  let { step } = context;
  for (let index = 0; index < STEPS; index++) step = await journal.run(`n${index}`, () => step + 1);
  return { ...context, step };
}

const services = [restate.workflow({ name: "bench", handlers: { run } })];
createServer(restate.createEndpointHandler({ services })).listen(Number(process.argv[2]), "127.0.0.1");
