import { expect, it } from "vitest";
import { documentAround, inline } from "../api/support.js";
import { newDatabase } from "./databases.js";
import { startFleet } from "./fleet.js";
import { startProxy } from "./proxy.js";

const correlationKey = { subscriptionKey: "context.key", eventKey: "event.key" };
const DOCUMENT = documentAround("receive-event", { correlationKey });

it.each([
  ["a name", { case: "name", value: "w" }],
  ["a new document", inline(`${DOCUMENT}\n`)],
])("accepts 3,000 starts of %s at once, with the database 5 ms away", async (_, workflow) => {
  const proxy = await startProxy(await newDatabase(), { latencyMs: 10 });
  const [{ workflows }] = await startFleet(1, { storePath: proxy.url });
  await workflows.registerWorkflow({ document: DOCUMENT });
  const batch = (number) => Array.from({ length: 1_000 }, (_, index) => ({ workflow, key: `${number}-${index}` }));
  const replies = await Promise.all([1, 2, 3].map((number) => workflows.startWorkflows({ starts: batch(number) })));
  const outcomes = replies.flatMap(({ results }) =>
    results.map(({ outcome }) => outcome.value.message ?? outcome.case),
  );
  expect([outcomes.length, new Set(outcomes)]).toEqual([3_000, new Set(["started"])]);
});
