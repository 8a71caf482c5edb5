import type { ComponentChildren, VNode } from "preact";
import type { GetBalanceResponse } from "../../../gen/ts/sideflow/v1/books_pb.js";
import type { Funds } from "../../../gen/ts/sideflow/v1/deposit_pb.js";
import { api } from "../data/api.js";
import { abridged, ada, amountText, count, digits } from "../data/format.js";
import { type Live, useLive } from "../data/live.js";
import { Loaded } from "../parts/layout.js";
import { Id } from "../parts/text.js";
import { useRunCount } from "../runs/run-rows.js";
import { queuedFrom } from "./queue.js";

const BALANCE_GAP_MS = 5_000;
/** Anybody can send a wallet any number of tokens. */
const SHOWN_TOKENS = 3;

export function useBalance(ref: string): Live<GetBalanceResponse> {
  return useLive(ref, (signal) => api.books.getBalance({ ref }, { signal }), BALANCE_GAP_MS);
}

export function Balance({ walletRef, live }: { walletRef: string; live: Live<GetBalanceResponse> }): VNode {
  const queued = useRunCount(queuedFrom(walletRef));
  return (
    <Loaded live={live}>
      {({ address, held, available, reserved, outgoing, incoming, cap, capLeft }) => (
        <div class="stack">
          <Id>{address}</Id>
          <dl class="figures">
            <Figure term="Holds" value={ada(held?.lovelace ?? 0n)}>
              <Tokens of={held} />
            </Figure>
            <Figure term="Free to spend" value={ada(available?.lovelace ?? 0n)}>
              {reserved?.lovelace ? `${ada(reserved.lovelace)} is reserved` : null}
            </Figure>
            <Figure term="On its way out" value={ada(outgoing?.lovelace ?? 0n)}>
              {incoming?.lovelace ? <span class="line">{ada(incoming.lovelace)} on its way in</span> : null}
              {queued ? `${count(queued, "payment")} in its queue` : null}
            </Figure>
            {Object.keys(cap).length === 0 && <Figure term="Daily cap" value="None" />}
            {Object.entries(cap).map(([unit, most]) => (
              <Cap key={unit} unit={unit} most={BigInt(most)} left={BigInt(capLeft[unit] ?? 0)} />
            ))}
          </dl>
        </div>
      )}
    </Loaded>
  );
}

export function Figure(props: { term: ComponentChildren; value: string; children?: ComponentChildren }): VNode {
  return (
    <div>
      <dt>{props.term}</dt>
      <dd>
        <strong class="figure">{props.value}</strong>
        <small class="line">{props.children}</small>
      </dd>
    </div>
  );
}

function Cap({ unit, most, left }: { unit: string; most: bigint; left: bigint }): VNode {
  const isAda = unit === "lovelace";
  const usedShare = most > 0n ? Number(((most - left) * 1_000n) / most) / 1_000 : 1;
  return (
    <Figure term="Daily cap left" value={isAda ? ada(left) : digits(left)}>
      <span class={`gauge ${usedShare < 0.9 ? "busy" : "warning"}`}>
        <span style={{ width: `${100 * usedShare}%` }} />
      </span>
      {isAda ? ada(most - left) : digits(most - left)} used of {abridged(amountText({ unit, quantity: most }))} in any
      24 hours
    </Figure>
  );
}

function Tokens({ of: funds }: { of?: Funds }): VNode {
  const tokens = Object.entries(funds?.tokens ?? {});
  return (
    <>
      {tokens.slice(0, SHOWN_TOKENS).map(([unit, quantity]) => (
        <span key={unit} class="line" title={unit}>
          {abridged(amountText({ unit, quantity: BigInt(quantity) }))}
        </span>
      ))}
      {tokens.length > SHOWN_TOKENS && `and ${count(tokens.length - SHOWN_TOKENS, "other token")}`}
    </>
  );
}
