/**
 * The order of a commit's writes, for both databases. Before them come the checks that may refuse the commit and the
 * run's own row, so that a refused commit has changed nothing.
 *
 * Holds are released before they are taken, and effects closed before they are opened, so a commit can do both to one.
 * Waking comes before both, so a run's new effects keep the times that it gave them.
 */
export const COMMIT_ORDER = [
  "removedTags",
  "addedTags",
  "values",
  "history",
  "events",
  "releasedHolds",
  "holds",
  "bodies",
  "spends",
  "payees",
  "chargeEnds",
  "charges",
  "request",
  "consumedMessage",
  "wakeKeys",
  "closedEffectIds",
  "effects",
] as const;

/** Each is a field of `CommitRows`. */
export type CommitPart = (typeof COMMIT_ORDER)[number];
