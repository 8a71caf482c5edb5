interface HasSignal {
  readonly signal: AbortSignal;
}

const SOURCE = Symbol("source of the signal");

/**
 * All objects share this getter. One that is written in an object literal is made anew each time, and V8 then keeps the
 * object, with the callback's inputs, until a full collection.
 */
const SIGNAL: PropertyDescriptor = {
  enumerable: true,
  configurable: true,
  get(this: { readonly [SOURCE]: HasSignal }): AbortSignal {
    return this[SOURCE].signal;
  },
};

/** Adds a `signal` that asks `source` only when it is read. Making one is costly, and most callbacks never look at theirs. */
export function withLazySignal<Fields extends object>(fields: Fields, source: HasSignal): Fields & HasSignal {
  Object.defineProperty(fields, SOURCE, { value: source, configurable: true });
  return Object.defineProperty(fields, "signal", SIGNAL) as Fields & HasSignal;
}
