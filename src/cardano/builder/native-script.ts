import { decode } from "cborg";
import { keysMeeting, type Quorum, someOf } from "../../core/chain/quorum.js";
import type { Hex } from "../../core/chain/values.js";
import { fromHex, toHex } from "../raw-cbor.js";
import { BuildError } from "./build-error.js";
import { readCbor } from "./bytes.js";

/** What a transaction can offer a native script. Slots that the plan wrote are fixed; the others can be chosen. */
export interface Means {
  readonly tipSlot: number;
  readonly validFromSlot?: number;
  readonly validToSlot?: number;
}

/** A bound that the transaction's validity must keep to. */
export interface Lock {
  readonly kind: "from" | "to";
  readonly slot: number;
}

/** All the ways in which a script can pass now. Inside `locks`, any keys that meet `quorum` will do. */
export interface Opening {
  readonly quorum: Quorum;
  readonly locks: readonly Lock[];
}

type Clause =
  | readonly [tag: 0, keyHash: Uint8Array]
  | readonly [tag: 1 | 2, clauses: readonly Clause[]]
  | readonly [tag: 3, count: number, clauses: readonly Clause[]]
  | readonly [tag: 4 | 5, slot: number | bigint];

type Verdict = Opening | { readonly problem: string };

const NOBODY: Quorum = { need: 0, of: [] };

/** Says who can satisfy a native script, or what stands in the way. `subject` names the script and its use. */
export function openingOf(subject: string, cbor: Hex, means: Means): Opening {
  const verdict = judge(decode(fromHex(readCbor(subject, cbor))), means);
  if ("problem" in verdict) throw new BuildError("invalid", `${subject} ${verdict.problem}`);
  return verdict;
}

export function needsNobody(quorum: Quorum): boolean {
  return keysMeeting(quorum, () => false) !== undefined;
}

function judge(clause: Clause, means: Means): Verdict {
  switch (clause[0]) {
    case 0:
      return { quorum: toHex(clause[1]), locks: [] };
    case 1:
      return atLeast(clause[1].length, clause[1], means);
    case 2:
      return atLeast(1, clause[1], means);
    case 3:
      return atLeast(clause[1], clause[2], means);
    case 4:
      return notBefore(Number(clause[1]), means);
    case 5:
      return before(Number(clause[1]), means);
  }
}

function atLeast(count: number, clauses: readonly Clause[], means: Means): Verdict {
  const verdicts = clauses.map((clause) => judge(clause, means));
  const open = verdicts.filter((verdict) => "quorum" in verdict);
  if (open.length >= count) {
    const parts = open.map(({ quorum }) => quorum).filter((quorum) => !needsNobody(quorum));
    const need = count - (open.length - parts.length);
    return { quorum: need > 0 ? someOf(need, parts) : NOBODY, locks: open.flatMap(({ locks }) => locks) };
  }
  const problems = verdicts.flatMap((verdict) => ("problem" in verdict ? verdict.problem : []));
  if (problems.length === 0) return { problem: `can never pass: it asks for ${count} of ${clauses.length} clauses` };
  return { problem: problems.join(problems.length === count - open.length ? ", and " : ", or ") };
}

function notBefore(slot: number, { validFromSlot, tipSlot }: Means): Verdict {
  if ((validFromSlot ?? tipSlot) >= slot) return { quorum: NOBODY, locks: [{ kind: "from", slot }] };
  const seen = validFromSlot === undefined ? `the chain is at slot ${tipSlot}` : `valid_from_slot is ${validFromSlot}`;
  return { problem: `is locked until slot ${slot} (${seen})` };
}

function before(slot: number, { validFromSlot = 0, validToSlot, tipSlot }: Means): Verdict {
  if (validFromSlot >= slot) return { problem: `is locked from slot ${slot} on (valid_from_slot is ${validFromSlot})` };
  const isInTime = validToSlot === undefined ? tipSlot < slot : validToSlot <= slot;
  if (isInTime) return { quorum: NOBODY, locks: [{ kind: "to", slot }] };
  const seen = validToSlot === undefined ? `the chain is at slot ${tipSlot}` : `valid_to_slot is ${validToSlot}`;
  return { problem: `is locked from slot ${slot} on (${seen})` };
}
