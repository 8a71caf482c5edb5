import { nodeTag, waitTag } from "../../src/core/tags.js";
import type { Checker } from "./checker.js";

/** A list finds a run by each wait that the run shows. A question to a host within other work is stored as that work. */
export const whereabouts: Checker = (demand) => (fact) => {
  if (fact.kind !== "viewed") return;
  const { id, whereabouts: tags = [] } = fact.record;
  for (const { kind, nodeId, description } of fact.waits) {
    const isAsking = kind === "HOST" || kind === "ANSWER";
    demand(isAsking || tags.includes(waitTag(kind)), () => `${id} waits for ${description}, and has the tags ${tags}`);
    const isAtNode = nodeId === undefined || tags.includes(nodeTag(nodeId));
    demand(isAtNode, () => `${id} waits at ${nodeId}, and has the tags ${tags}`);
  }
};
