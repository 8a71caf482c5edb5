/** What the operator lets one payout pay. Amounts count as they are paid, with top-ups. */
export interface PayoutPolicy {
  readonly maxItems: number;
  /** By unit. An asset that is not named has no cap; likewise in `maxPerPayout`. */
  readonly maxPerItem: Readonly<Record<string, bigint>>;
  readonly maxPerPayout: Readonly<Record<string, bigint>>;
}

export const DEFAULT_PAYOUT_POLICY: PayoutPolicy = { maxItems: 1_000_000, maxPerItem: {}, maxPerPayout: {} };

export interface Problem {
  readonly code: string;
  readonly message: string;
}

/** What a list pays of one asset. */
export interface AssetTotal {
  readonly unit: string;
  readonly quantity: bigint;
  /** The most that one item gets. */
  readonly largest: bigint;
}

export function breachOf(policy: PayoutPolicy, itemCount: number, totals: readonly AssetTotal[]): Problem | undefined {
  if (itemCount > policy.maxItems) {
    return { code: "PAYOUT_POLICY_MAX_ITEMS", message: `The policy allows ${policy.maxItems} items in a payout` };
  }
  for (const { unit, quantity, largest } of totals) {
    const [perItem = largest, perPayout = quantity] = [policy.maxPerItem[unit], policy.maxPerPayout[unit]];
    if (largest > perItem) {
      const message = `An item pays ${largest} ${unit}; the policy allows ${perItem}`;
      return { code: "PAYOUT_POLICY_MAX_PER_ITEM", message };
    }
    if (quantity > perPayout) {
      const message = `The list comes to ${quantity} ${unit}; the policy allows ${perPayout} in a payout`;
      return { code: "PAYOUT_POLICY_MAX_PER_PAYOUT", message };
    }
  }
  return undefined;
}
