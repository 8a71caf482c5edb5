import type { VNode } from "preact";
import { RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "../data/api.js";
import { useLive, usePageOf } from "../data/live.js";
import { go, href } from "../data/route.js";
import { Card, Count, Empty, Loaded, Pager, Title } from "../parts/layout.js";
import { Balance, useBalance } from "./balance.js";

const PAGE_SIZE = 5;
const LATEST_PAYOUTS = 10;
const LIST_GAP_MS = 5_000;

export function WalletsScreen(): VNode {
  const live = useLive("wallets", readRefs, LIST_GAP_MS);
  const refs = live.value ?? [];
  // Each wallet that is shown costs calls to the chain backend.
  const page = usePageOf(refs, PAGE_SIZE, "page");
  function lookUp(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    go(href("wallet", { ref: String(new FormData(event.currentTarget).get("ref")).trim() }));
  }
  return (
    <>
      <div class="heading">
        <Title>Wallets</Title>
        <Count of={live.value?.length} />
        <form class="filters" onSubmit={lookUp}>
          <input
            name="ref"
            aria-label="Another wallet"
            placeholder="Reference or address"
            required
            autocomplete="off"
          />
          <button type="submit">Look up</button>
        </form>
      </div>
      <Loaded live={live}>
        {({ length }) =>
          length === 0 ? (
            <div class="card">
              <Empty title="No wallet is known yet">
                Those in the setting <code>wallets</code> appear here, with the payers of queued payments and of the
                latest payouts. Any other can be looked up above.
              </Empty>
            </div>
          ) : (
            page.items.map((walletRef) => <Wallet key={walletRef} walletRef={walletRef} />)
          )
        }
      </Loaded>
      <Pager {...page} />
      <p class="meta">
        After a restore, <a href={href("hold")}>see whether payments are held</a>.
      </p>
    </>
  );
}

function Wallet({ walletRef }: { walletRef: string }): VNode {
  const tools = (
    <span class="links">
      <a href={href("wallet", { ref: walletRef })}>Queue and movements</a>
    </span>
  );
  return (
    <Card title={walletRef} tools={tools}>
      <Balance walletRef={walletRef} live={useBalance(walletRef)} />
    </Card>
  );
}

async function readRefs(signal: AbortSignal): Promise<string[]> {
  const [{ entries }, queues, payouts] = await Promise.all([
    api.payments.listWalletEntries({}, { signal }),
    api.runs.listRuns({ kind: RunKind.QUEUE, pageSize: 1_000 }, { signal }),
    api.runs.listRuns({ kind: RunKind.PAYOUT, pageSize: LATEST_PAYOUTS }, { signal }),
  ]);
  const latest = await Promise.all(payouts.runs.map(({ id }) => api.payouts.getPayout({ payoutId: id }, { signal })));
  const payers = [...queues.runs.map(({ name }) => name), ...latest.flatMap(({ payout }) => payout?.fromRef ?? [])];
  return [...new Set([...entries.map(({ ref }) => ref), ...payers.sort()])];
}
