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
