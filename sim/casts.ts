/** The kinds of scenario, by the runs that each starts. */
export interface Cast {
  /** How often it is drawn, against the others. Most draws are small, which keeps a run cheap and its trace readable. */
  readonly weight: number;
  readonly workflows: number;
  readonly executions: number;
  /** Whether its workflows run a TxFlow as a child. */
  readonly hasChildren?: true;
  /** Whether its workflows have for-each, `onError`, compensations and sub-workflows. */
  readonly isSaga?: true;
  /** Whether most faults are the chain's, and its flows are those that build again while an attempt is live. */
  readonly isRough?: true;
  /** Whether all its runs pay from a multisig wallet. */
  readonly isMultisig?: true;
  /** Whether a schedule starts its workflows. Faults then go on for minutes. */
  readonly hasSchedule?: true;
  /** Who executes its payout, if it has one. */
  readonly payoutBy?: "caller" | "workflow";
  /** How many workflows wait for a deposit. They are not among `workflows`. */
  readonly invoices?: number;
  /** Whether callers send payments to the treasury's queue. Its one workflow, if it has one, then does too. */
  readonly hasPayments?: true;
  /** Whether the treasury has a daily cap. Days then pass. */
  readonly isCapped?: true;
}

export const CASTS = {
  workflow: { weight: 32, workflows: 1, executions: 0 },
  workflows: { weight: 2, workflows: 2, executions: 0 },
  execution: { weight: 8, workflows: 0, executions: 1 },
  "rough-execution": { weight: 3, workflows: 0, executions: 1, isRough: true },
  pair: { weight: 1, workflows: 0, executions: 2 },
  crowd: { weight: 2, workflows: 0, executions: 3, isRough: true },
  child: { weight: 2, workflows: 1, executions: 0, hasChildren: true },
  "child-and-execution": { weight: 1, workflows: 1, executions: 1, hasChildren: true },
  payout: { weight: 1, workflows: 0, executions: 0, payoutBy: "caller" },
  "rough-payout": { weight: 1, workflows: 0, executions: 0, payoutBy: "caller", isRough: true },
  "payout-and-execution": { weight: 1, workflows: 0, executions: 1, payoutBy: "caller" },
  "child-payout": { weight: 2, workflows: 1, executions: 0, payoutBy: "workflow" },
  saga: { weight: 5, workflows: 1, executions: 0, isSaga: true },
  "paying-saga": { weight: 1, workflows: 1, executions: 0, isSaga: true, hasChildren: true },
  multisig: { weight: 1, workflows: 0, executions: 2, isMultisig: true },
  "multisig-payout": { weight: 1, workflows: 0, executions: 1, payoutBy: "caller", isMultisig: true },
  "rough-multisig-payout": {
    weight: 1,
    workflows: 0,
    executions: 0,
    payoutBy: "caller",
    isMultisig: true,
    isRough: true,
  },
  payments: { weight: 1, workflows: 0, executions: 0, hasPayments: true },
  "rough-payments": { weight: 1, workflows: 0, executions: 0, hasPayments: true, isRough: true },
  "child-payments": { weight: 1, workflows: 1, executions: 0, hasPayments: true },
  capped: { weight: 1, workflows: 0, executions: 2, payoutBy: "caller", hasPayments: true, isCapped: true },
  "rough-capped": { weight: 1, workflows: 0, executions: 2, hasPayments: true, isCapped: true, isRough: true },
  deposits: { weight: 1, workflows: 0, executions: 1, invoices: 3 },
  "rough-deposits": { weight: 1, workflows: 0, executions: 1, invoices: 3, isRough: true },
  schedule: { weight: 1, workflows: 0, executions: 0, hasSchedule: true },
} as const satisfies Record<string, Cast>;

export type CastName = keyof typeof CASTS;

export const CAST_NAMES = Object.keys(CASTS) as CastName[];

/** What may be fixed for every run of a batch. The seed decides whatever is not. */
export interface Focus {
  readonly cast?: CastName;
  readonly sidecars?: number;
  /** How often the store is put back, in a run that pays. */
  readonly restores?: number;
}

export function flagsFor({ cast, sidecars, restores }: Focus): string[] {
  const fixed = Object.entries({ cast, sidecars, restores }).filter(([, value]) => value !== undefined);
  return fixed.flatMap(([name, value]) => [`--${name}`, String(value)]);
}
