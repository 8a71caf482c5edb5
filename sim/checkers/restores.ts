import type { Address, Hex } from "../../src/core/chain/values.js";
import type { Fact, View } from "../world/facts.js";
import type { Checker } from "./checker.js";
import { Prospects } from "./prospects.js";

/** A body that a signer was shown. Its step's `purpose` is learnt later, when the store is read. */
interface Signed extends Fact<"body"> {
  readonly step: NonNullable<Fact<"body">["step"]>;
  purpose?: string;
}

interface Restore extends Fact<"restore"> {
  readonly atMs: number;
  /** The forgotten transactions that were in a block then, and when each left it. */
  readonly standing: Map<Hex, { readonly height: number; leftMs?: number }>;
}

const walletOf = ({ outputs }: Signed): Address | undefined => outputs.at(-1)?.address;

/** What a store has forgotten is not paid again, but for the cases that the manual states. It alone sees across restores. */
export const restores: Checker = (demand) => {
  const prospects = new Prospects();
  const signed = new Map<Hex, Signed>();
  const recipients = new Set<Address>();
  const past: Restore[] = [];
  const releasesMs: number[] = [];
  /** Pairs that can both land, and must turn out to be for different things. */
  const suspects: (readonly [Signed, Signed])[] = [];
  /** Forgotten bodies whose items another can pay too, in a case that the manual states. */
  const doubled = new Set<Hex>();
  let unexplained: Signed[] = [];
  let purposes: ReadonlyMap<string, string> = new Map();
  let chain: Fact<"chain">["transactions"] = [];
  let canAdopt = true;

  /** Whether the manual says that `later` may pay again what `earlier` did. */
  function isStatedCase(earlier: Signed, later: Signed): boolean {
    const restore = past.findLast(({ atMs }) => atMs <= later.builtMs);
    if (!restore?.forgotten.includes(earlier.hash)) return false;
    if (!canAdopt) return !restore.isAnnounced || releasesMs.some((atMs) => atMs >= restore.atMs);
    if (restore.isAnnounced) return false;
    // Any forgotten transaction of the wallet that stayed in its block shows that the store is behind, which holds it.
    // One that an earlier hold or release may have accounted for is no news.
    const newsFromMs = releasesMs.some((atMs) => atMs <= restore.atMs)
      ? Infinity
      : past[past.indexOf(restore) - 1]?.atMs;
    return ![...restore.standing].some(([hash, { leftMs = Infinity }]) => {
      const witness = signed.get(hash) as Signed;
      const isNews = walletOf(witness) === walletOf(later) && witness.builtMs >= (newsFromMs ?? 0);
      return leftMs > later.builtMs && (isNews || hash === earlier.hash);
    });
  }

  function checkBody(body: Signed): void {
    for (const other of past.length > 0 ? signed.values() : []) {
      const [earlier, later] = other.builtMs <= body.builtMs ? [other, body] : [body, other];
      if (other.hash === body.hash || other.step.stepId !== body.step.stepId) continue;
      if (!prospects.canAllLand([other.hash, body.hash])) continue;
      const sharesItem = body.outputs.some(
        ({ address }) => recipients.has(address) && other.outputs.some((output) => output.address === address),
      );
      if (isStatedCase(earlier, later)) {
        if (sharesItem) doubled.add(earlier.hash);
        continue;
      }
      demand(!sharesItem, () => `an item can be paid by ${earlier.hash} and ${later.hash}`);
      suspects.push([earlier, later]);
    }
    signed.set(body.hash, body);
    unexplained.push(body);
  }

  function checkPurposes(): void {
    for (const body of unexplained) body.purpose = purposes.get(body.step.runId);
    unexplained = [];
    for (const [{ purpose, hash, step }, later] of suspects.splice(0))
      demand(
        purpose === undefined || purpose !== later.purpose,
        () => `${step.stepId} of ${purpose} can be paid by ${hash} and ${later.hash}`,
      );
  }

  /** A repeat asks for just what was asked before, so nothing may doubt that it is the same. */
  function checkRun({ record: { id, attention }, result }: View): void {
    const doubt = [attention?.own?.message, result?.error?.message].find((text) => text?.includes("before a restore"));
    const isBatch = !purposes.has(id) && result !== undefined;
    const isTrue = attention?.own?.code === "PAYOUT_PAID_TWICE" && [...doubled].some((hash) => doubt?.includes(hash));
    demand(!doubt || isBatch || isTrue, () => `${id} did not know its own payment: ${doubt}`);
    for (const { transactionHash: hash, stepId } of result?.attempts ?? []) {
      const { purpose, step } = signed.get(hash) ?? {};
      const isOwn = step?.stepId === stepId && purpose === purposes.get(id);
      demand(!purpose || !purposes.has(id) || isOwn, () => `${id} adopted ${hash}, which was for ${purpose}`);
    }
  }

  function checkReport({ discoveries, problem }: Fact<"reconciled">): void {
    demand(!problem, () => `the wallets cannot be read: ${problem}`);
    const everForgotten = past.flatMap(({ forgotten }) => forgotten);
    for (const { hash } of discoveries) demand(everForgotten.includes(hash), () => `${hash} was never forgotten`);
    // A store cannot know of a wallet that only its lost future used.
    const { forgotten = [], atMs = 0 } = past.at(-1) ?? {};
    const known = [...signed.values()].filter(({ hash }) => !everForgotten.includes(hash)).map(walletOf);
    for (const { hash } of chain) {
      const body = signed.get(hash);
      // The restored store may have built the very same bytes.
      if (!body || body.builtMs >= atMs || !forgotten.includes(hash) || !known.includes(walletOf(body))) continue;
      demand(
        discoveries.some((found) => found.hash === hash),
        () => `the report leaves out ${hash}, which the store had forgotten`,
      );
    }
  }

  function noteChain(nowMs: number): void {
    for (const { standing } of past)
      for (const [hash, place] of standing)
        if (!chain.some((each) => each.hash === hash && each.height === place.height)) place.leftMs ??= nowMs;
  }

  return (fact, nowMs) => {
    prospects.see(fact);
    if (fact.kind === "rules") canAdopt = fact.canAdopt;
    else if (fact.kind === "listed" || fact.kind === "owed")
      for (const { address } of fact.items) recipients.add(address);
    else if (fact.kind === "body" && fact.step) checkBody({ ...fact, step: fact.step });
    else if (fact.kind === "releasing") releasesMs.push(nowMs);
    else if (fact.kind === "reconciled") checkReport(fact);
    else if (fact.kind === "end") for (const view of fact.views.values()) checkRun(view);
    else if (fact.kind === "chain") {
      chain = fact.transactions;
      noteChain(nowMs);
    } else if (fact.kind === "purposes") {
      ({ purposes } = fact);
      checkPurposes();
    } else if (fact.kind === "restore") {
      const standing = chain.filter(({ hash }) => fact.forgotten.includes(hash));
      past.push({ ...fact, atMs: nowMs, standing: new Map(standing.map(({ hash, height }) => [hash, { height }])) });
    }
  };
};
