import { expect, it, onTestFinished } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";
import { attachHost, documentAround, inline } from "./support.js";

it("gives a new version when a run moves or a host attaches, and the same one while nothing does", async () => {
  const sidecar = await startTestSidecar();
  const done = new AbortController();
  onTestFinished(() => done.abort());
  const stream = sidecar.events.watchChanges({}, { signal: done.signal })[Symbol.asyncIterator]();
  const next = async () => (await stream.next()).value;
  const { version, ...first } = await next();
  expect(first).toMatchObject({ takesWrites: true, paymentsHeld: false });
  expect((await next()).version).toBe(version);

  await attachHost(sidecar, { executors: { other: () => ({}) } });
  let withHost = version;
  while (withHost === version) withHost = (await next()).version;
  await sidecar.workflows.startWorkflow({ workflow: inline(documentAround("human-task")) });
  await expect.poll(async () => (await next()).version).not.toBe(withHost);
});
