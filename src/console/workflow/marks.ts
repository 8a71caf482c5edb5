/** How a visit, and so its node, is shown. Only one that did its work, and has not been undone, is green. */
import { VisitEnding } from "../../../gen/ts/sideflow/v1/run_pb.js";
import type { Tone } from "../parts/text.js";

export interface Mark {
  readonly symbol: string;
  readonly text: string;
  readonly tone: Tone;
}

export const MARKS = {
  visited: { symbol: "✓", text: "Visited", tone: "good" },
  waiting: { symbol: "●", text: "Waiting", tone: "busy" },
  failed: { symbol: "✕", text: "Failed", tone: "danger" },
  timedOut: { symbol: "!", text: "Timed out", tone: "danger" },
  skipped: { symbol: "»", text: "Skipped after it failed", tone: "warning" },
  rolledBack: { symbol: "!", text: "Payment rolled back", tone: "danger" },
  stopped: { symbol: "■", text: "Stopped", tone: "quiet" },
  itemsFailed: { symbol: "!", text: "Some items failed", tone: "warning" },
  compensating: { symbol: "↩", text: "Being compensated", tone: "busy" },
  compensated: { symbol: "↩", text: "Compensated", tone: "quiet" },
  partlyCompensated: { symbol: "↩", text: "Partly compensated", tone: "warning" },
  compensationFailed: { symbol: "↩", text: "Compensation failed", tone: "danger" },
  unrecorded: { symbol: "?", text: "Outcome not recorded", tone: "quiet" },
} as const satisfies Record<string, Mark>;

const OF_ENDINGS: Record<VisitEnding, Mark> = {
  [VisitEnding.UNSPECIFIED]: MARKS.unrecorded,
  [VisitEnding.UNRECORDED]: MARKS.unrecorded,
  [VisitEnding.OPEN]: MARKS.waiting,
  [VisitEnding.COMPLETED]: MARKS.visited,
  [VisitEnding.FAILED]: MARKS.failed,
  [VisitEnding.TIMED_OUT]: MARKS.timedOut,
  [VisitEnding.SKIPPED]: MARKS.skipped,
  [VisitEnding.STOPPED]: MARKS.stopped,
  [VisitEnding.COMPENSATED]: MARKS.compensated,
  [VisitEnding.PARTLY_COMPENSATED]: MARKS.partlyCompensated,
};

/** An ending that is newer than this page counts as not recorded. */
export function markOf(ending: VisitEnding): Mark {
  return OF_ENDINGS[ending] ?? MARKS.unrecorded;
}
