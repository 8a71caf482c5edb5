/** What our own bodies have done with the outputs at one address, as one build must see it. */
import { type Address, formatOutputRef, type Hex, type Utxo } from "../core/chain/values.js";
import { type Bodies, type Body, isSent, soundnessIn, waitsIn } from "./body.js";

/** Who is building. */
export interface Spender {
  readonly runId: string;
  readonly stepIndex: number;
  /** Its policy lets it take coins that other runs have reserved. */
  readonly ignoresReservations: boolean;
  /** What the live attempts of its step spend. No reservation keeps it from those. */
  readonly earlierInputs: ReadonlySet<string>;
  /** The round in which its body will be signed. */
  readonly round?: string;
}

export interface AddressFacts {
  readonly address: Address;
  /** The live bodies that touch it, and any settled ones that the backend has yet to take into account. */
  readonly bodyHashes: readonly Hex[];
  /** The outputs that a later step of some run names. */
  readonly earmarks: readonly { readonly outputRef: string; readonly runId: string }[];
  /** Those of the stray bodies that the backend has neither in a block nor in its mempool. */
  readonly absent: ReadonlySet<Hex>;
}

/** Outputs are keyed as `<hash>#<index>`. */
export interface Commitments {
  /** The body that spends each, for good as far as this build is concerned. */
  readonly spent: Map<string, Hex>;
  /** In use by another run, which may yet let go. */
  readonly taken: Set<string>;
  /** Named by a body that nobody counts on. Spending one makes sure that that body never lands. */
  readonly contested: Set<string>;
  readonly earmarked: Set<string>;
  /** The outputs of bodies that can be built on. */
  readonly made: { readonly utxo: Utxo; readonly isInBlock: boolean }[];
  /** The outputs of the bodies that wait in the spender's own round. */
  readonly promised: Utxo[];
  /** Whether another run has coins here that will come free, or come back as change. */
  isContended: boolean;
}

export function commitmentsAt(facts: AddressFacts, bodies: Bodies, spender: Spender): Commitments {
  const sets = { taken: new Set<string>(), contested: new Set<string>(), earmarked: new Set<string>() };
  const commitments: Commitments = { spent: new Map(), made: [], promised: [], isContended: false, ...sets };
  const isSound = soundnessIn(bodies, spender.round);
  for (const hash of facts.bodyHashes) {
    const body = bodies.get(hash);
    const isOwnStep = body?.runId === spender.runId && body.stepIndex === spender.stepIndex;
    if (body && !isOwnStep) addBody(commitments, body, facts, spender, isSound(hash));
  }
  for (const { outputRef, runId } of facts.earmarks) {
    const isOwn = runId === spender.runId;
    if (!isOwn && spender.ignoresReservations) continue;
    commitments.earmarked.add(outputRef);
    commitments.isContended ||= !isOwn && !commitments.spent.has(outputRef);
  }
  return commitments;
}

function addBody(commitments: Commitments, body: Body, facts: AddressFacts, spender: Spender, isSound: boolean): void {
  const { spent, taken, contested, made, promised } = commitments;
  const { hash, standing, transaction } = body;
  const here = (utxos: readonly Utxo[]): Utxo[] => utxos.filter(({ address }) => address === facts.address);
  const inputs = here(transaction.inputs).map(formatOutputRef);
  if (standing === undefined) return;
  if (isSent(body)) {
    // It is on the chain or on its way there, so its inputs are gone and its outputs are coming.
    for (const input of inputs) spent.set(input, hash);
    if (!isSound) commitments.isContended = true;
    else for (const utxo of here(transaction.outputs)) made.push({ utxo, isInBlock: standing === "inBlock" });
  } else if (isSound && waitsIn(spender.round, body)) {
    // It is signed with the new body, and will be sent ahead of it.
    for (const input of inputs) spent.set(input, hash);
    promised.push(...here(transaction.outputs));
  } else if (body.runId === spender.runId && body.isCurrent) {
    // An earlier step of this very run is waiting to send it.
    for (const input of inputs) spent.set(input, hash);
  } else if (body.runId === spender.runId || (standing === "stray" && facts.absent.has(hash))) {
    // Our run has replaced it, or its run has ended and no node has it.
    for (const input of inputs) contested.add(input);
  } else if (standing === "stray") {
    // Its run has ended, but a node has it, so it will probably land.
    for (const input of inputs) taken.add(input);
    commitments.isContended = true;
  } else if (!spender.ignoresReservations) {
    // Another run is still signing or sending it.
    const reserved = [...inputs, ...here(transaction.collateral).map(formatOutputRef)];
    for (const input of reserved) if (!spender.earlierInputs.has(input)) taken.add(input);
    commitments.isContended = true;
  }
}
