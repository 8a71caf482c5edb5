/** What has become of a transaction's money. An attempt's `state` does not tell: a failed one may still land. */
import { type Attempt, type Inclusion, Settlement } from "../../../gen/ts/sideflow/v1/execution_pb.js";

export type Fate = "settled" | "inBlock" | "mayLand" | "abandoned" | "unpaid";

export function standingInclusion({ inclusions }: Attempt): Inclusion | undefined {
  return inclusions.find(({ rolledBack }) => !rolledBack);
}

export function fateOf(attempt: Attempt): Fate {
  switch (attempt.settlement) {
    case Settlement.UNSPECIFIED:
      return standingInclusion(attempt) ? "inBlock" : "mayLand";
    case Settlement.INCLUDED:
      return "settled";
    case Settlement.ABANDONED:
      return "abandoned";
    case Settlement.EXPIRED:
    case Settlement.CONFLICTED:
      return "unpaid";
  }
}
