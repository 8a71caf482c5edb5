import type { Hex } from "../../src/core/chain/values.js";
import { VAULT } from "../chain/vault.js";
import type { Fact } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { Prospects } from "./prospects.js";

/** People's work is not thrown away: a witness that was taken is kept, and a multisig body stays while it is valid. */
export const signatures: Checker = (demand) => {
  const prospects = new Prospects();
  /** By transaction and key: when its witness was first said to be stored. */
  const witnessedMs = new Map<Hex, Map<Hex, number>>();
  const submitted = new Set<Hex>();
  /** A signer may have sent these itself. */
  const wereInBlocks = new Set<Hex>();
  const bodies = new Map<Hex, Fact<"body">>();

  /** A body that a node has refused or a fork has undone may be replaced, and so may one that builds on another, which can be replaced itself. */
  function checkBody(body: Fact<"body">): void {
    if (bodies.has(body.hash) || body.outputs.at(-1)?.address !== VAULT.address) return;
    for (const { hash, step, builtMs, inputs } of bodies.values()) {
      const isEarlier =
        step?.runId === body.step?.runId && step?.stepId === body.step?.stepId && builtMs < body.builtMs;
      const standsAlone = !inputs.some((input) => prospects.knows(input.slice(0, input.indexOf("#"))));
      if (isEarlier && standsAlone && !submitted.has(hash) && !wereInBlocks.has(hash))
        demand(!prospects.canAllLand([hash]), () => `${step?.runId} has replaced ${hash}, which is still valid`);
    }
    bodies.set(body.hash, body);
  }

  function checkWitnesses({ txHash, signed, askedMs }: Fact<"presented">): void {
    for (const [keyHash, atMs] of submitted.has(txHash) ? [] : (witnessedMs.get(txHash) ?? []))
      demand(atMs >= askedMs || signed.includes(keyHash), () => `${txHash} has lost the witness of ${keyHash}`);
  }

  return (fact, nowMs) => {
    prospects.see(fact);
    if (fact.kind === "body" && fact.step) checkBody(fact);
    else if (fact.kind === "submitted") submitted.add(fact.txHash);
    else if (fact.kind === "chain") for (const { hash } of fact.transactions) wereInBlocks.add(hash);
    else if (fact.kind === "presented") checkWitnesses(fact);
    else if (fact.kind === "witnessed")
      witnessedMs.set(fact.txHash, new Map([[fact.keyHash, nowMs], ...(witnessedMs.get(fact.txHash) ?? [])]));
  };
};
