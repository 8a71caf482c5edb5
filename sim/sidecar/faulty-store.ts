import { Refusal } from "../../src/core/errors.js";
import type { Store } from "../../src/core/ports/store.js";
import type { Upkeep } from "../../src/core/ports/upkeep.js";
import { INJECTED } from "../world/planted-values.js";
import type { World } from "../world/world.js";
import type { Life } from "./life.js";

type Method = (...parameters: unknown[]) => Promise<unknown>;
type Route = (perform: () => Promise<unknown>) => Promise<unknown>;

interface Write {
  perform(): Promise<unknown>;
  resolve(outcome: Promise<unknown>): void;
}

/** The port's methods that write are named by their verbs, so one that is added later needs no entry here. */
const WRITES = /^(commit|save|rest|compactEvents|keyMessage|delete)/;

export const unavailable = async (): Promise<never> => {
  throw new Refusal("unavailable", "STORE_UNAVAILABLE", `The store failed ${INJECTED}`);
};

/** The store as one process sees it. Writes wait for a sync, and a crash or a failure takes their whole group. */
export function faultyStore(world: World, life: Life, store: Store & Upkeep): Store & Upkeep {
  const { clock, faults, random } = world;
  let group: Write[] = [];

  function sync(): void {
    const writes = group;
    group = [];
    if (life.isOver) return;
    if (faults.strikes("crash before a commit")) life.end();
    else if (faults.strikes("failed commit")) for (const { resolve } of writes) resolve(unavailable());
    else {
      const isUnknown = faults.strikes("commit of unknown outcome");
      for (const { perform, resolve } of writes)
        resolve(isUnknown ? perform().then(unavailable, unavailable) : perform());
      if (faults.strikes("crash after a commit")) life.end();
      else if (faults.strikes("crash while acting on a commit")) clock.after(random.between(0, 20), () => life.end());
    }
  }

  function write(perform: Write["perform"]): Promise<unknown> {
    if (group.length === 0) clock.after(faults.strikes("slow commit") ? random.between(50, 1_500) : 1, sync);
    return new Promise((resolve) => group.push({ perform, resolve }));
  }

  function read(perform: Write["perform"]): Promise<unknown> {
    if (faults.strikes("failed read")) return unavailable();
    return faults.strikes("slow read") ? world.sleep(1, 100).then(perform) : perform();
  }

  return routed(store, {
    read: (perform) => life.receive(read(perform)),
    write: (perform) => life.receive(write(perform)),
  });
}

/** Passes each call of the store through one of two routes. */
export function routed(store: Store & Upkeep, { read, write }: Record<"read" | "write", Route>): Store & Upkeep {
  const methods = Object.entries(store as unknown as Record<string, Method>).map(([name, method]): [string, Method] => {
    const pass = WRITES.test(name) ? write : read;
    return [name, (...parameters) => pass(() => method(...parameters))];
  });
  return Object.fromEntries(methods) as unknown as Store & Upkeep;
}
