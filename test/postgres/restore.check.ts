import { expect, it } from "vitest";
import { documentAround, refused } from "../api/support.js";
import { sideflow } from "../cli/support.js";
import { join, newDatabase, query } from "./databases.js";
import { start, startFleet } from "./fleet.js";

const TASK = documentAround("human-task");
const allEvents = ({ events }, request) => events.streamAllEvents(request)[Symbol.asyncIterator]();

it("marks a database as restored once its sidecars have stopped, and then refuses earlier cursors", async () => {
  const storePath = await newDatabase();
  const [first] = await startFleet(1, { storePath });
  await start(first, TASK);
  const { cursor } = (await allEvents(first, {}).next()).value;
  const mark = () => sideflow("restore --in-place", { SIDEFLOW_STORE: storePath });
  expect(await mark()).toMatchObject({ status: 1, stderr: expect.stringContaining("STORE_IN_USE") });
  await first.stop();
  expect(await mark()).toMatchObject({ status: 0 });
  const { store } = await join(storePath);
  expect((await store.readRestoreState()).hold).toMatchObject({ cause: "backup" });
  await store.close();
  const [second] = await startFleet(1, { storePath });
  expect(await refused(allEvents(second, { cursor }).next())).toBe("OutOfRange INVALID_CURSOR");
});

it("ends an open stream when the database loses its last events and gives their positions out again", async () => {
  const storePath = await newDatabase();
  const [sidecar] = await startFleet(1, { storePath });
  await start(sidecar, TASK, { runId: "lost" });
  const stream = allEvents(sidecar, {});
  await stream.next();
  await query(storePath, "truncate sideflow.events restart identity");
  const ending = refused(stream.next());
  await start(sidecar, TASK, { runId: "new" });
  expect(await ending).toBe("OutOfRange INVALID_CURSOR");
});
