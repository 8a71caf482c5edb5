import { invariant } from "../../src/core/errors.js";

/** The source of every choice in a run: a Weyl sequence through a 32-bit mixer, so that near seeds share nothing. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = mix(seed ^ mix(Math.floor(seed / 2 ** 32) + 1));
  }

  /** Uniform in [0, 1). */
  readonly next = (): number => {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return mix(this.#state) / 2 ** 32;
  };

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = this.pickAny(items);
    invariant(item !== undefined, "there is nothing to pick from");
    return item;
  }

  /** Gives nothing for an empty list. */
  pickAny<Item>(items: readonly Item[]): Item | undefined {
    return items[this.between(0, items.length - 1)];
  }

  maybe<Value>(probability: number, value: Value): Value | undefined {
    return this.chance(probability) ? value : undefined;
  }
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}
