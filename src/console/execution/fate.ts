/** What has become of a transaction's money. An attempt's `state` does not tell: a failed one may still land. */
import { type Attempt, type Inclusion, Settlement, StepStatus } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";

export type Fate = "settled" | "inBlock" | "mayLand" | "abandoned" | "unpaid";

export function standingInclusion({ inclusions }: Attempt): Inclusion | undefined {
  return inclusions.find(({ rolledBack }) => !rolledBack);
}

/** The steps that were reported as completed, and that no block holds now. It is so whether or not anybody has dismissed it. */
export function rolledBackSteps({ detail }: Run): string[] {
  if (detail.case !== "execution") return [];
  const { steps, attempts } = detail.value;
  const wasRolledBack = (id: string): boolean => {
    const inclusions = attempts.flatMap((attempt) => (attempt.stepId === id ? attempt.inclusions : []));
    return inclusions.length > 0 && inclusions.every(({ rolledBack }) => rolledBack);
  };
  return steps
    .filter(({ stepId, status }) => status === StepStatus.COMPLETED && wasRolledBack(stepId))
    .map(({ stepId }) => stepId);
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
