/** Tells screens that something has changed, at a cost that does not grow with the number of events. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { WatchChangesResponseSchema } from "../../gen/ts/sideflow/v1/event_pb.js";
import { isOpen } from "../core/chain/restore.js";
import { sha256 } from "../core/digest.js";
import { sleep } from "../core/ports/clock.js";
import type { Signal } from "../core/signal.js";
import type { HostHub } from "../host/hub.js";
import type { Engine } from "../runtime/engine.js";
import type { Lifecycle } from "./lifecycle.js";
import { timestampMessage } from "./wire/common.js";

const TICK_MS = 200;
/** Even with no commit here it answers this often, which shows other sidecars' events and proves that this one lives. */
const QUIET_TICKS = 5;

export async function* watchChanges(
  { runtime, executions }: Engine,
  hub: HostHub,
  lifecycle: Lifecycle,
  signal: Signal,
): AsyncGenerator<MessageInitShape<typeof WatchChangesResponseSchema>> {
  const { store, clock } = runtime.ports;
  while (!signal.aborted) {
    const { commits } = runtime.feed;
    const [position, { hold }, hosts] = await Promise.all([
      store.lastEventPosition(),
      store.readRestoreState(),
      hub.allHosts(),
    ]);
    const flags = { takesWrites: lifecycle.storeWorks, paymentsHeld: isOpen(hold) };
    const loads = hosts.map(({ id, unanswered }) => [id, unanswered]);
    const version = sha256(JSON.stringify([position, commits, loads, executions.watches.trouble, flags])).slice(0, 16);
    yield { version, time: timestampMessage(clock.nowMs()), ...flags };
    let ticks = 0;
    do await sleep(lifecycle.clock, TICK_MS, signal);
    while (++ticks < QUIET_TICKS && runtime.feed.commits === commits);
  }
}
