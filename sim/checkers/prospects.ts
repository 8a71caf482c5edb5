import type { Hex } from "../../src/core/chain/values.js";
import type { Fact } from "../world/facts.js";

/** Works out what could still land, from the true chain alone. It shares no code with the ledger that it judges. */
export class Prospects {
  readonly #bodies = new Map<Hex, Fact<"body">>();
  /** The transactions that no fork can take back, and for each output that they spend, the one that does. */
  readonly #final = new Set<Hex>();
  readonly #finalSpenders = new Map<string, Hex>();
  #finalSlot = 0;
  #standing: readonly Hex[] = [];

  see(fact: Fact): void {
    if (fact.kind === "body") this.#bodies.set(fact.hash, fact);
    if (fact.kind !== "chain") return;
    this.#standing = fact.transactions.map(({ hash }) => hash);
    this.#finalSlot = Math.max(this.#finalSlot, fact.settledSlot);
    for (const { hash, height } of fact.transactions) {
      if (height > fact.settledHeight || this.#final.has(hash)) continue;
      this.#final.add(hash);
      for (const input of this.#bodies.get(hash)?.inputs ?? []) this.#finalSpenders.set(input, hash);
    }
  }

  knows(hash: Hex): boolean {
    return this.#bodies.has(hash);
  }

  isInBlock(hash: Hex): boolean {
    return this.#standing.includes(hash);
  }

  isFinal(hash: Hex): boolean {
    return this.#final.has(hash);
  }

  /** Whether some chain that is still possible has all of these. */
  canAllLand(hashes: readonly Hex[]): boolean {
    const spenders = new Map(this.#finalSpenders);
    for (const { hash, inputs, validToSlot } of this.#withAncestors(hashes, () => true)) {
      if (validToSlot <= this.#finalSlot || inputs.some((input) => spenders.has(input))) return false;
      for (const input of inputs) spenders.set(input, hash);
    }
    return true;
  }

  /**
   * Whether a sidecar can tell that it will never land. It sees its own bodies expire, and one attempt of a step beat
   * another. Of other rivals it is sure to learn only from a backend that names spenders.
   */
  isPlainlyLost(hash: Hex, namesSpenders: boolean): boolean {
    return this.#withAncestors([hash], ({ step }) => step !== undefined).some(({ inputs, validToSlot, step }) => {
      const rivals = inputs.flatMap((input) => this.#bodies.get(this.#finalSpenders.get(input) ?? "") ?? []);
      const isSibling = (rival: Fact<"body">): boolean =>
        rival.step?.runId === step?.runId && rival.step?.stepId === step?.stepId;
      return validToSlot <= this.#finalSlot || rivals.some((rival) => namesSpenders || isSibling(rival));
    });
  }

  /** Whether it is in no block, and each of its inputs is final and still unspent, so that a replacement could take any. */
  hasFreeInputs(hash: Hex): boolean {
    const spent = this.#standing.flatMap((other) => this.#bodies.get(other)?.inputs ?? []);
    const [body, ...ancestors] = this.#withAncestors([hash], () => true);
    return body !== undefined && ancestors.length === 0 && !body.inputs.some((input) => spent.includes(input));
  }

  /** Leaves out those that are final. */
  #withAncestors(hashes: readonly Hex[], counts: (body: Fact<"body">) => boolean): Fact<"body">[] {
    const found: Fact<"body">[] = [];
    const toVisit = new Set(hashes);
    for (const hash of toVisit) {
      const body = this.#bodies.get(hash);
      if (!body || this.#final.has(hash) || !counts(body)) continue;
      found.push(body);
      for (const input of body.inputs) toVisit.add(input.slice(0, input.indexOf("#")));
    }
    return found;
  }
}
