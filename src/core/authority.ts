/** Who may do what. */

/** Each role may do all that the ones before it may. */
export const ROLES = ["reader", "approver", "host", "operator"] as const;
export type Role = (typeof ROLES)[number];

/** On whose behalf a run pays. It is fixed when the run is started, and its children inherit it. */
export interface Authority {
  /** The wallets that the starter's token may spend from, in normal form. Absent if it may spend from any. */
  readonly wallets?: readonly string[];
  /** The workflows, as an operator registered them, of which this run is a run or a descendant. */
  readonly workflows?: readonly string[];
  /** The people who had approved it in its ancestors. No rule reads this: it is for the books. */
  readonly approvers?: readonly string[];
}

/** That of a run which a caller starts directly. Nothing is stored for one that has no limit. */
export function authorityOf({ wallets }: Pick<Authority, "wallets">): Authority | undefined {
  return wallets && { wallets };
}
