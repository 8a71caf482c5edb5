import { expect, it } from "vitest";
import { ShiftedClock } from "../../src/cli/shifted-clock.js";
import { FakeClock } from "../support/fake-clock.js";
import { ANY_PORTS } from "../support/process.js";
import { node } from "../workflow/definition/build.js";
import { line, txFlow } from "./documents.js";
import { begin, inFolder, sideflow, sideflowJson } from "./support.js";

const DAY_MS = 86_400_000;

async function serve(command) {
  const [, grpc] = await begin(`${command} ${ANY_PORTS.join(" ")}`).waitFor(/grpc=(\S+)/);
  return { SIDEFLOW_GRPC: grpc };
}

it("fires a dev sidecar's timers, and its devnet takes payments before, across and after the jump", async () => {
  const pay = node("pay", "action", { actionType: "sideflow.txflow", sideflow: { flow: "pay" } });
  inFolder({ flow: txFlow(), later: line(node("wait", "wait", { duration: "P30D" }), pay) });
  const env = await serve("dev --block-interval 50ms");
  await sideflow("register flow", env);
  await sideflow("start later --id later", env);
  // This wait is far shorter than the jumps, and must not run out with them.
  const later = sideflow("start later --id later --wait 100s", env);
  const { now: before } = (await sideflowJson("clock advance 29d", env)).json;
  expect((await sideflowJson("get later", env)).json.waitingFor).toMatchObject([{ kind: "TIMER" }]);
  const sending = begin("watch --json-lines --from-start", env).waitFor(/TRANSACTION_SUBMITTED/);
  await sideflow("start flow --id across", env);
  await sending;
  const { now: after } = (await sideflowJson("clock advance 1d", env)).json;
  expect(Math.floor((Date.parse(after) - Date.parse(before)) / DAY_MS)).toBe(1);
  expect(await later).toMatchObject({ status: 0 });
  const across = await sideflowJson("start flow --id across --wait 100s", env);
  expect(across.json).toMatchObject({ state: "COMPLETED", result: { attempts: [{ state: "CONFIRMED" }] } });
  expect((await sideflow("clock advance 9999999d", env)).stderr).toContain("past the year 9999");
});

it("is refused by serve", async () => {
  inFolder();
  const refusal = await sideflowJson("clock advance 1h", await serve("serve"));
  expect(refusal).toMatchObject({ status: 1, json: { error: { code: "CLOCK_FIXED" } } });
});

it("brings each timer nearer by the jump, and fires those that it passes in their order", async () => {
  const base = new FakeClock();
  const [clock, fired] = [new ShiftedClock(base), []];
  const cancels = [30, 20, 10, 15].map((delayMs) => clock.after(delayMs, () => fired.push(delayMs)));
  clock.advance(25);
  cancels[3]();
  await base.advance(4);
  expect(fired).toEqual([10, 20]);
  await base.advance(1);
  clock.advance(100);
  await base.advance(100);
  expect(fired).toEqual([10, 20, 30]);
});
