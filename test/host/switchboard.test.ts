import { create } from "@bufbuild/protobuf";
import { expect, it, vi } from "vitest";
import { HelloSchema } from "../../gen/ts/sideflow/v1/host_pb.js";
import { AttachedHost } from "../../src/host/attached-host.js";
import { Switchboard } from "../../src/host/switchboard.js";
import { FakeClock } from "../support/fake-clock.js";

it("takes, of the answers that come before their callback, the first whose host may give it", async () => {
  const switchboard = new Switchboard(new FakeClock(), { info() {}, warn() {}, error() {} });
  switchboard.revive = async () => true;
  const hosts = ["stranger", "first", "second"].map((id) => new AttachedHost(id, create(HelloSchema), 0));
  const superseded = hosts.map((host) => vi.spyOn(host, "supersede"));
  for (const host of hosts) {
    switchboard.attach(host);
    await switchboard.answer(host, [{ callbackId: "call", outcome: { case: "notified", value: {} } }]);
  }
  const audience = { key: "key", hosts: () => hosts.slice(1) };
  const answered = await switchboard.ask({ case: "notify", value: {} }, audience, {
    id: "call",
    signal: AbortSignal.any([]),
  });
  expect([answered.hostId, superseded.map(({ mock }) => mock.calls.length)]).toEqual(["first", [1, 0, 1]]);
});
