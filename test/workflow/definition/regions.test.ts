import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDefinition } from "../../../src/workflow/definition/read.js";
import { graph, repeat } from "./build.js";

/** The format's rules taken word for word, with no regard for cost. */
function literalRegion(fork, { edges, nodesById }) {
  const search = (first, ...avoided) => {
    const found = avoided.includes(first) ? [] : [first];
    for (const id of found) {
      for (const { targetId } of nodesById.get(id).outgoing) {
        if (!avoided.includes(targetId) && !found.includes(targetId)) found.push(targetId);
      }
    }
    return found;
  };
  const searchAll = (...avoided) => fork.routes.map(({ targetId }) => search(targetId, ...avoided));
  const meetsEnd = (searches) => searches.flat().some((id) => nodesById.get(id).type === "end");
  const searches = searchAll(fork.id);
  const join = searches[0].find((id) => searches.every((found) => found.includes(id)));
  if (!join) return { faults: [meetsEnd(searches) ? "PARALLEL_BRANCH_REACHES_END" : "FORK_WITHOUT_JOIN"] };
  if (meetsEnd(searchAll(join))) return { join, faults: ["PARALLEL_BRANCH_REACHES_END"] };

  const branches = searchAll(join, fork.id);
  const walked = branches.map((ids, n) => [fork.routes[n], ...edges.filter(({ sourceId }) => ids.includes(sourceId))]);
  const arrivals = walked.map((taken) => taken.filter(({ targetId }) => targetId === join));
  const inner = branches.flat();
  const hasRepeat = (items) => new Set(items).size < items.length;
  const intrudes = (edge) =>
    edge.targetId === join
      ? !arrivals.flat().includes(edge)
      : inner.includes(edge.targetId) && edge.sourceId !== fork.id && !inner.includes(edge.sourceId);
  const faults = [
    walked.flat().some(({ targetId }) => targetId === fork.id) && "PARALLEL_REGION_CYCLE",
    (arrivals.some(({ length }) => length !== 1) || hasRepeat(arrivals.flat())) && "UNBALANCED_PARALLEL",
    (hasRepeat(inner) || edges.some(intrudes)) && "CROSSING_PARALLEL_REGIONS",
  ];
  return { join, faults: faults.filter(Boolean) };
}

const faultsOf = (arrows) => readDefinition(graph(arrows)).regions.flatMap(({ faults }) => faults);

describe("parallel regions", () => {
  it("finds the joins and faults that the literal rules find", () => {
    const id = fc.constantFrom(..."abcdefg", "end");
    const arrow = fc.tuple(id, fc.constantFrom(...">>>>>?!"), id).map((parts) => parts.join(""));
    const skeleton = fc.constantFrom("a>b", "a>b a>c b>d c>e e>d d>f f>end", "a>b a>c b>d b>e d>f e>f f>g c>g g>end");
    const outcomes = new Set();
    const agrees = fc.property(skeleton, fc.array(arrow, { maxLength: 10 }), (base, extra) => {
      const definition = readDefinition(graph([...extra, base].join(" ")));
      for (const { fork, join, faults } of definition.regions) {
        expect({ join: join?.id, faults }).toEqual(literalRegion(fork, definition));
        outcomes.add(faults[0] ?? "sound");
      }
    });
    fc.assert(agrees, { seed: 1, numRuns: 3000 });
    expect(outcomes.size).toBe(6);
  });

  // The step limit is far below the square of these sizes, so it would expose a search of the whole graph per fork.
  it.each([
    ["a long chain of regions", repeat(3000, (n) => `f${n}>a${n} f${n}>f${n + 1} a${n}>f${n + 1}`)],
    ["a very wide fork", `${repeat(4000, (n) => `f>a${n} a${n}>t0`)} ${repeat(4000, (n) => `t${n}>t${n + 1}`)}`],
  ])("follows few edges in %s", (_, arrows) => {
    expect(faultsOf(arrows)).toEqual([]);
  });

  it("follows few edges in a long chain of unbalanced regions", () => {
    const arrows = repeat(2000, (n) => `f${n}>a${n} f${n}>f${n + 1} a${n}?f${n + 1} a${n}*f${n + 1}`);
    expect(faultsOf(arrows)).toEqual(Array(2000).fill("UNBALANCED_PARALLEL"));
  });

  it("gives up by name on thousands of nested regions, but not on hundreds", () => {
    const nested = (depth) =>
      `${repeat(depth, (n) => `f${n}>f${n + 1} f${n}>j${n} j${n + 1}>j${n}`)} f${depth}>j${depth}`;
    expect(faultsOf(nested(300))).toEqual([]);
    expect(faultsOf(nested(2000))).toEqual(["PARALLEL_ANALYSIS_LIMIT"]);
  });
});
