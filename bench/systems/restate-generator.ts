import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { generateLoads } from "../support/load.js";
import type { Context } from "../support/workload.js";

// Plain `node:http` is the cheapest client that there is, so it leaves Restate the most of the machine.
const agent = new Agent({ keepAlive: true });
const options = {
  agent,
  host: "127.0.0.1",
  port: process.argv[2],
  method: "POST",
  headers: { "content-type": "application/json" },
};

async function run(context: Context): Promise<unknown> {
  const call = request({ ...options, path: `/bench/${randomUUID()}/run` }).end(JSON.stringify(context));
  const [response] = await once(call, "response");
  let text = "";
  await once(
    response.on("data", (chunk: Buffer) => {
      text += chunk;
    }),
    "end",
  );
  return JSON.parse(text);
}

await generateLoads((contexts) => Promise.all(contexts.map(run)));
