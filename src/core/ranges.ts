/** Sets of item numbers. Neighbours share their fate, so a set stays small however long the list is. */

/** From `from` up to, but not including, `to`. */
export type Range = readonly [from: number, to: number];

/** In order, with a gap between any two. */
export type Ranges = readonly Range[];

export function rangesOf(numbers: readonly number[]): Ranges {
  return union(numbers.map((number): Range => [number, number + 1]));
}

export function sizeOf(ranges: Ranges): number {
  return ranges.reduce((size, [from, to]) => size + to - from, 0);
}

export function includes(ranges: Ranges, number: number): boolean {
  return ranges.some(([from, to]) => from <= number && number < to);
}

export function union(...sets: readonly (readonly Range[])[]): Ranges {
  const merged: [number, number][] = [];
  for (const [from, to] of sets.flat().sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

export function without(ranges: Ranges, removed: Ranges): Ranges {
  const kept: Range[] = [];
  let next = 0;
  for (const [start, to] of ranges) {
    let from = start;
    for (let cut = removed[next]; cut && cut[0] < to; cut = removed[++next]) {
      if (cut[0] > from) kept.push([from, cut[0]]);
      from = Math.max(from, cut[1]);
      if (from >= to) break;
    }
    if (from < to) kept.push([from, to]);
  }
  return kept;
}

/** The lowest `count` numbers, or all if there are fewer. */
export function first(ranges: Ranges, count: number): Ranges {
  const taken: Range[] = [];
  let wanted = count;
  for (const [from, to] of ranges) {
    if (wanted <= 0) break;
    taken.push([from, Math.min(to, from + wanted)]);
    wanted -= to - from;
  }
  return taken;
}

/** The numbers in order, so many at a time. */
export function* pagesOf(ranges: Ranges, size: number): Generator<Ranges> {
  for (let left = ranges; left.length > 0; ) {
    const page = first(left, size);
    yield page;
    left = without(left, page);
  }
}
