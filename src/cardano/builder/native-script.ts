import { decode } from "cborg";
import type { Hex } from "../../core/chain/values.js";
import { fromHex, toHex } from "../raw-cbor.js";
import { BuildError } from "./build-error.js";
import { readCbor } from "./bytes.js";

/** What a transaction can offer a native script. Slots that the plan wrote are fixed; the others can be chosen. */
interface Means {
  readonly signingKeys: ReadonlySet<Hex>;
  readonly tipSlot: number;
  readonly validFromSlot?: number;
  readonly validToSlot?: number;
}

/** One thing that the transaction must have for the script to pass. */
export type Condition =
  { readonly kind: "key"; readonly keyHash: Hex } | { readonly kind: "from" | "to"; readonly slot: number };

type Clause =
  | readonly [tag: 0, keyHash: Uint8Array]
  | readonly [tag: 1 | 2, clauses: readonly Clause[]]
  | readonly [tag: 3, count: number, clauses: readonly Clause[]]
  | readonly [tag: 4 | 5, slot: number | bigint];

interface Obstacle {
  readonly cause: "missingSigner" | "invalid";
  readonly problem: string;
}

type Verdict = readonly Condition[] | Obstacle;

/** Finds a way to satisfy a native script, or says what stands in the way. `subject` names the script and its use. */
export function satisfy(subject: string, cbor: Hex, means: Means): readonly Condition[] {
  const verdict = judge(decode(fromHex(readCbor(subject, cbor))), means);
  if ("problem" in verdict) throw new BuildError(verdict.cause, `${subject} ${verdict.problem}`);
  return verdict;
}

function judge(clause: Clause, means: Means): Verdict {
  switch (clause[0]) {
    case 0:
      return signedBy(toHex(clause[1]), means);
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

function signedBy(keyHash: Hex, { signingKeys }: Means): Verdict {
  if (signingKeys.has(keyHash)) return [{ kind: "key", keyHash }];
  return { cause: "missingSigner", problem: `needs key ${keyHash}, which none of context.signers has` };
}

function atLeast(count: number, clauses: readonly Clause[], means: Means): Verdict {
  const verdicts = clauses.map((clause) => judge(clause, means));
  const met = verdicts.filter((verdict): verdict is readonly Condition[] => !("problem" in verdict));
  if (met.length >= count) return met.slice(0, count).flat();
  const obstacles = verdicts.filter((verdict) => "problem" in verdict);
  const [first] = obstacles;
  if (!first) return { cause: "invalid", problem: `can never pass: it asks for ${count} of ${clauses.length} clauses` };
  const joint = obstacles.length === count - met.length ? ", and " : ", or ";
  return { cause: first.cause, problem: obstacles.map(({ problem }) => problem).join(joint) };
}

function notBefore(slot: number, { validFromSlot, tipSlot }: Means): Verdict {
  if ((validFromSlot ?? tipSlot) >= slot) return [{ kind: "from", slot }];
  const seen = validFromSlot === undefined ? `the chain is at slot ${tipSlot}` : `valid_from_slot is ${validFromSlot}`;
  return { cause: "invalid", problem: `is locked until slot ${slot} (${seen})` };
}

function before(slot: number, { validToSlot, tipSlot }: Means): Verdict {
  if (validToSlot === undefined ? tipSlot < slot : validToSlot <= slot) return [{ kind: "to", slot }];
  const seen = validToSlot === undefined ? `the chain is at slot ${tipSlot}` : `valid_to_slot is ${validToSlot}`;
  return { cause: "invalid", problem: `is locked from slot ${slot} on (${seen})` };
}
