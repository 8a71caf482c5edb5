import type { VNode } from "preact";
import { abridged, count, digits } from "../data/format.js";
import { adaIn, type Sums, tokensIn } from "./sums.js";

export function Ledger({ sums: { paid, onItsWay, owed } }: { sums: Sums }): VNode {
  const rows = Object.entries({ Paid: paid, "On its way": onItsWay, Owed: owed });
  return (
    <dl class="ledger">
      {rows.map(([term, share]) => (
        <div key={term} class={share.itemCount === 0 ? "none" : ""}>
          <dt>{term}</dt>
          <dd class="items">{count(share.itemCount, "item")}</dd>
          <dd class="amount">{adaIn(share)}</dd>
          <Tokens lines={tokensIn(share)} />
        </div>
      ))}
    </dl>
  );
}

function Tokens({ lines }: { lines: readonly string[] }): VNode | null {
  if (lines.length === 0) return null;
  const text = lines.length > 2 ? `${digits(lines.length)} kinds of token` : abridged(lines.join(", "));
  return (
    <dd class="tokens" title={lines.join("\n")}>
      and {text}
    </dd>
  );
}
