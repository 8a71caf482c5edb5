/** What one sidecar may cost in requests on a public network. The benchmark's `requests` suite holds it to these figures. */
export const BUDGET = {
  /** A day on which a transaction is live at every moment. */
  liveDay: 15_000,
  idleDay: 500,
  /** What a payment adds to a live day. */
  payment: 15,
} as const;

/** That of hosted Blockfrost's free plan. */
export const FREE_REQUESTS_PER_DAY = 50_000;

/** The most requests to expect in a day. A day with any payment is counted as live throughout. */
export function expectedRequestsPerDay(paymentsPerDay: number): number {
  return paymentsPerDay === 0 ? BUDGET.idleDay : BUDGET.liveDay + paymentsPerDay * BUDGET.payment;
}
