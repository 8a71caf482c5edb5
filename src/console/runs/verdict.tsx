import type { VNode } from "preact";
import { type GraphNode, RunKind, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { cancel, dismiss } from "../actions/actions.js";
import { abridged, count, digits } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Time } from "../parts/text.js";
import { adviceOn } from "./advice.js";
import { Cause } from "./cause.js";
import type { Family } from "./family.js";
import { headlineOf, toneOfFamily } from "./headline.js";
import { holdUpOf, isBreakdown } from "./hold-up.js";
import { cancelOf, hasEnded, isBlockedPayout, troubleOf } from "./standing.js";
import { adaIn, type Sums, tokensIn } from "./sums.js";

/** A payout may wait for 120 batches. */
const SHOWN_WAITS = 3;

/** The first thing on a run's screen: why it is where it is, whether money has moved, and what is safe to do. */
export function Verdict({ family, nodes }: { family: Family; nodes: readonly GraphNode[] }): VNode {
  const { run, money } = family;
  const { lead, text, action, isOptional, dismisses, link } = adviceOn(family, nodes);
  const isCancellable = !family.isBatch && run.kind !== RunKind.QUEUE && run.kind !== RunKind.SCHEDULE;
  const isWaiting = !hasEnded(run) && !run.attention && !cancelOf(run) && !isBreakdown(holdUpOf(family));
  return (
    <div class={`card verdict ${toneOfFamily(family)}`}>
      <section aria-label="What is happening">
        <h2>{isWaiting ? "What is it waiting for?" : "What happened?"}</h2>
        <p class="lead">{headlineOf(family)}</p>
        <Reasons family={family} />
      </section>
      <section aria-label="Money">
        <h2>Has money moved?</h2>
        <p class={`lead ${money.tone === "quiet" ? "" : `toned ${money.tone}`}`}>{money.answer}</p>
        {money.sums && <Ledger sums={money.sums} />}
        {money.facts.length > 0 && <p class="prose">{money.facts.join("\n")}</p>}
      </section>
      <section aria-label="What to do">
        <h2>What is safe to do?</h2>
        <p class="lead">{lead}</p>
        <p>{text}</p>
        <div class="buttons">
          {dismisses && <ActionButton action={dismiss(run)} isPrimary />}
          {action && <ActionButton action={action} isPrimary={!isOptional} />}
          {link && (
            <a class={`button ${action ? "" : "primary"}`} href={link[1]}>
              {link[0]}
            </a>
          )}
          {run.attention && !dismisses && <ActionButton action={dismiss(run)} />}
          {(!hasEnded(run) || isBlockedPayout(run)) && isCancellable && <ActionButton action={cancel(run, nodes)} />}
        </div>
      </section>
    </div>
  );
}

function Reasons({ family }: { family: Family }): VNode {
  const { run } = family;
  const holdUp = holdUpOf(family);
  const waits = run.waitingFor.filter(({ kind }) => kind !== WaitKind.OPERATOR || !hasEnded(run));
  const own = waits.map((wait) => (holdUp?.runId === run.id && isSameWait(wait, holdUp.wait) ? holdUp.wait : wait));
  const shown = own.toSorted((one, other) => Number(other === holdUp?.wait) - Number(one === holdUp?.wait));
  const cancelled = cancelOf(run);
  return (
    <div class="reasons">
      {cancelled && !troubleOf(run).startsWith(abridged(cancelled)) && <p class="prose">{cancelled}</p>}
      <Cause run={run} class="prose" />
      {holdUp && holdUp.runId !== run.id && !run.attention && <WaitLine wait={holdUp.wait} runId={holdUp.runId} />}
      {shown.slice(0, SHOWN_WAITS).map((wait, index) => (
        <WaitLine key={index} wait={wait} isOfRun={wait.kind === WaitKind.CHILD || run.kind === RunKind.PAYMENT} />
      ))}
      {shown.length > SHOWN_WAITS && <small>And {count(shown.length - SHOWN_WAITS, "more wait")}.</small>}
      {hasEnded(run) && (
        <small>
          Last changed <Time at={run.updatedAt} />
        </small>
      )}
    </div>
  );
}

/** The explanation's copy of a wait may say more, such as why a child has not begun. */
function isSameWait(one: Wait, other: Wait): boolean {
  return one.kind === other.kind && one.subject === other.subject && other.description.startsWith(one.description);
}

interface WaitProps {
  readonly wait: Wait;
  /** The descendant whose wait it is. */
  readonly runId?: string;
  /** The wait's subject is a run that can tell more. */
  readonly isOfRun?: boolean;
}

function WaitLine({ wait: { description, subject, since, dueAt }, runId, isOfRun }: WaitProps): VNode {
  const text = `${runId ? " waits" : "Waiting"} for ${abridged(description)}`;
  return (
    <p>
      {runId && <a href={runHref(runId)}>{abridged(runId)}</a>}
      {isOfRun && subject ? <a href={runHref(subject)}>{text}</a> : text}
      <small class="line">
        {since && (
          <>
            Began <Time at={since} />.{" "}
          </>
        )}
        {dueAt && (
          <>
            Due <Time at={dueAt} />.
          </>
        )}
      </small>
    </p>
  );
}

function Ledger({ sums: { paid, onItsWay, owed } }: { sums: Sums }): VNode {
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
