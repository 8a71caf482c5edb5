import type { Clock, MovableClock } from "../core/ports/clock.js";
import type { Observe } from "../core/ports/hosts.js";
import type { Store } from "../core/ports/store.js";
import type { Upkeep } from "../core/ports/upkeep.js";
import type { HostHub } from "../host/hub.js";
import type { Engine } from "../runtime/engine.js";
import type { Gate } from "./gate.js";
import type { Lifecycle } from "./lifecycle.js";
import { observed } from "./observed.js";
import { RunReader } from "./run-reader.js";
import type { Service } from "./service.js";
import { accessService } from "./services/access.js";
import { booksService } from "./services/books.js";
import { callService } from "./services/call.js";
import { clockService } from "./services/clock.js";
import { eventService } from "./services/event.js";
import { healthService } from "./services/health.js";
import { hostService } from "./services/host.js";
import { paymentService } from "./services/payment.js";
import { payoutService } from "./services/payout.js";
import { recoveryService } from "./services/recovery.js";
import { runService } from "./services/run.js";
import { scheduleService } from "./services/schedule.js";
import { signingService } from "./services/signing.js";
import { storeService } from "./services/store.js";
import { txFlowService } from "./services/txflow.js";
import { workflowService } from "./services/workflow.js";
import { workflowEngineService } from "./services/workflow-engine.js";

export interface ServiceOptions {
  readonly gate: Gate;
  /** The one by which calls time out. */
  readonly clock: Clock;
  readonly movableClock?: MovableClock;
  /** Told of each call that may change something. */
  readonly observe?: Observe;
}

export function createServices(
  engine: Engine,
  hub: HostHub,
  store: Store & Upkeep,
  lifecycle: Lifecycle,
  { gate, clock, movableClock, observe }: ServiceOptions,
): Service[] {
  const reader = new RunReader(engine, lifecycle);
  const services: Service[] = [];
  const handlers = [
    workflowEngineService(hub, engine.runtime),
    workflowService(engine, reader),
    txFlowService(engine.executions, reader),
    payoutService(engine),
    paymentService(engine, reader),
    signingService(engine),
    booksService(engine.executions.context, lifecycle),
    scheduleService(engine),
    runService(engine, reader, hub),
    recoveryService(engine, reader),
    eventService(engine, hub, store, lifecycle),
    hostService(hub),
    storeService(store, lifecycle),
    clockService(movableClock),
    accessService(services),
  ];
  services.push(...(observe ? observed(handlers, observe) : handlers));
  services.push(callService(services, lifecycle, { gate, clock, log: engine.runtime.ports.log }));
  return [...services, healthService(lifecycle, services)];
}
