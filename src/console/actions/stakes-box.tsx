import type { VNode } from "preact";
import { abridged, count } from "../data/format.js";
import { Id } from "../parts/text.js";
import { adaIn, tokensIn } from "../runs/sums.js";
import type { Stakes } from "./stakes.js";

/** `lead` says how sure the figures are, as "This pays" or "This may pay" does. */
export function StakesBox({ lead, stakes }: { lead: string; stakes: Stakes }): VNode | null {
  const { itemCount, unbuiltSteps = 0, address, isPartial } = stakes;
  if (itemCount + unbuiltSteps === 0 && !isPartial) return null;
  const steps = `${count(unbuiltSteps, "step")} whose amounts are not known until they are built`;
  return (
    <section class="notice warning at-stake" aria-label="At stake">
      <small>{lead}</small>
      {itemCount > 0 && (
        <p>
          <strong>{adaIn(stakes)}</strong> in {count(itemCount, "payment")}, plus fees
        </p>
      )}
      {tokensIn(stakes).map((line) => (
        <p key={line}>and {abridged(line)}</p>
      ))}
      {address && (
        <p>
          to <Id>{address}</Id>
        </p>
      )}
      {unbuiltSteps > 0 && <p>{itemCount > 0 ? `and ${steps}` : `${steps}. The run's definition has them.`}</p>}
      {isPartial && <p>Only its latest child runs are counted, and earlier ones may owe more.</p>}
    </section>
  );
}
