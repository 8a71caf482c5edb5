/** Shapes that tests of the machine share. */
import { graph, node, repeat } from "../definition/build.js";

export const BROKEN = "context.text.nope";
/** Makes `BROKEN` fail. */
export const BREAKING = { text: "x" };

/** Node `n`, with a `repair` task that only a transition reaches. */
export const withRepair = (type, config, changes = {}) =>
  graph("start>n n>end repair>end", { n: node("n", type, config), repair: node("repair", "human-task"), ...changes });

/** Branches `a` and `b`, which meet at the action `join`. */
export const forked = (changes = {}) => graph("start>a start>b a>join b>join join>end", changes);

/** A chain of actions `a1` to `aN`, without its ends. */
export const chain = (length) => repeat(length - 1, (index) => `a${index + 1}>a${index + 2}`);

export const visited = (instance) => instance.history.map(({ nodeId }) => nodeId).join(" ");
export const positions = (instance) => instance.activeBranches.map(({ branchId, nodeId }) => `${branchId}@${nodeId}`);

/** A fork at the start into `n0` to `nN`, all of one type, which meet at `join`. */
export function fork(width, type = "action", config = {}, join = "end") {
  const arrows = repeat(width, (index) => `start>n${index} n${index}>${join}`);
  const nodes = Array.from({ length: width }, (_, index) => [`n${index}`, node(`n${index}`, type, config)]);
  return graph(join === "end" ? arrows : `${arrows} ${join}>end`, Object.fromEntries(nodes));
}
