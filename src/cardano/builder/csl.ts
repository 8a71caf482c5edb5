/**
 * The way in to cardano-serialization-lib (CSL). Its objects live in WebAssembly memory until they are freed, and it
 * throws strings. `withCsl` deals with both, so that no other file has to.
 */
import * as csl from "@emurgo/cardano-serialization-lib-nodejs";
import { refuse } from "./build-error.js";

export { csl };

interface Allocation {
  /** Zero once CSL has taken the object back, as it does with optional arguments. */
  readonly __wbg_ptr: number;
  free(): void;
}

let arena: Allocation[] | undefined;

// wasm-bindgen makes every object through its class's `__wrap`. Listening there also catches the temporaries of a
// chained call, which marking objects by hand would miss.
for (const exported of Object.values(csl) as { __wrap?: (pointer: number) => Allocation }[]) {
  const wrap = exported.__wrap;
  if (!wrap) continue;
  exported.__wrap = (pointer: number): Allocation => {
    const allocation = wrap(pointer);
    arena?.push(allocation);
    return allocation;
  };
}

/**
 * Runs synchronous `work`, then frees every CSL object that it made, so it must return plain data. If CSL objects to
 * something, the refusal names `subject`.
 */
export function withCsl<T>(subject: string, work: () => T): T {
  const outer = arena;
  const allocations: Allocation[] = [];
  arena = allocations;
  try {
    return work();
  } catch (error) {
    if (typeof error === "string") refuse(`${subject} is not valid: ${error}`);
    throw error;
  } finally {
    arena = outer;
    for (const allocation of allocations) if (allocation.__wbg_ptr !== 0) allocation.free();
  }
}

export function bigNum(value: bigint | number): csl.BigNum {
  return csl.BigNum.from_str(value.toString());
}

/** Adds `items` to one of CSL's lists or sets. */
export function filled<Item, List extends { add(item: Item): unknown }>(list: List, items: Iterable<Item>): List {
  for (const item of items) list.add(item);
  return list;
}
