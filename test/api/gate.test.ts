import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Gate } from "../../src/api/gate.js";
import { LIMITS } from "../../src/core/limits.js";
import { EXPRESSION_LIMITS } from "../../src/workflow/expression/limits.js";

const START = "/sideflow.v1.WorkflowService/StartWorkflow";
const CHECK = "/grpc.health.v1.Health/Check";
const GET = "/sideflow.v1.RunService/GetRun";

it.each([
  [START, LIMITS.callsInFlight, "calls in flight"],
  ["/sideflow.v1.RunService/AwaitRun", LIMITS.openWaits, "open streams and waits"],
  ["/sideflow.v1.EventService/StreamAllEvents", LIMITS.openWaits, "open streams and waits"],
  ["/sideflow.v1.HostService/Attach", LIMITS.attachedHosts, "attached hosts"],
  [CHECK, LIMITS.healthChecks, "health checks"],
  ["/grpc.health.v1.Health/Watch", LIMITS.healthWatches, "health watches"],
])("admits %s up to its limit, and again once one has left", (path, limit, what) => {
  const gate = new Gate();
  const [first] = Array.from({ length: limit }, () => gate.admit(path));
  expect(() => gate.admit(path)).toThrow(`limit of ${limit} ${what}`);
  for (const other of [START, CHECK]) if (other !== path) gate.admit(other);
  first.leave();
  first.leave();
  first.countAs(5);
  gate.admit(path);
  expect(() => gate.admit(path)).toThrow(what);
});

it("counts the members of a batch, and the bytes of requests", () => {
  const gate = new Gate();
  const [large, small] = [gate.admit(START), gate.admit(START)];
  expect(() => large.countAs(LIMITS.callsInFlight)).toThrow("calls in flight");
  large.holdRequest(LIMITS.requestBytesInFlight);
  expect(() => small.holdRequest(1)).toThrow("bytes of requests");
  large.leave();
  small.holdRequest(LIMITS.requestBytesInFlight);
});

it("refuses a reply that has no room only if its call changed nothing", () => {
  const gate = new Gate();
  const start = gate.admit(START);
  start.holdReply(LIMITS.unsentReplyBytes + 1);
  expect(() => gate.admit(GET).holdReply(1)).toThrow("yet to read");
  start.leave();
  gate.admit(GET).holdReply(1);
});

it("has every limit in the manual's table, with its value", () => {
  const page = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const units = { KiB: 1024, MiB: 1024 * 1024 };
  const shown = [...page.matchAll(/^\| `([\w.]+)` \| ([\d,]+)(?: (KiB|MiB))? \|/gm)].map(([, name, digits, unit]) => [
    name,
    Number(digits.replaceAll(",", "")) * (units[unit] ?? 1),
  ]);
  const ofExpressions = Object.entries(EXPRESSION_LIMITS).map(([name, value]) => [`expression.${name}`, value]);
  expect(Object.fromEntries(shown)).toEqual({ ...LIMITS, ...Object.fromEntries(ofExpressions) });
});
