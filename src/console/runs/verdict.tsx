import type { VNode } from "preact";
import { type GraphNode, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { cancel, dismiss } from "../actions/actions.js";
import { adviceOn } from "./advice.js";
import type { Family } from "./family.js";
import { headlineOf, toneOfFamily } from "./headline.js";
import { holdUpOf, isBreakdown } from "./hold-up.js";
import { Ledger } from "./ledger.js";
import { Reasons } from "./reasons.js";
import { cancelOf, hasEnded, isBlockedPayout } from "./standing.js";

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
