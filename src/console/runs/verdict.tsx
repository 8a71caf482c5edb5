import type { VNode } from "preact";
import { type GraphNode, type Run, RunKind, type Wait, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { cancel, dismiss } from "../actions/actions.js";
import { abridged, words } from "../data/format.js";
import { runHref } from "../data/route.js";
import { Time } from "../parts/text.js";
import { adviceOn } from "./advice.js";
import { Cause } from "./cause.js";
import type { Family } from "./family.js";
import { compensationOf, hasEnded, isBlockedPayout, isFaulted, lacksHost, mainWaitOf, toneOf } from "./standing.js";

/** The first thing on a run's screen: why it is where it is, whether money has moved, and what is safe to do. */
export function Verdict({ family, nodes }: { family: Family; nodes: readonly GraphNode[] }): VNode {
  const { run, money } = family;
  const { lead, text, action, link } = adviceOn(family, nodes);
  const isHostless = !run.attention && !hasEnded(run) && lacksHost(run);
  const isCancellable = !family.isBatch && run.kind !== RunKind.QUEUE && run.kind !== RunKind.SCHEDULE;
  const waits = run.waitingFor.filter(({ kind }) => kind !== WaitKind.OPERATOR || !hasEnded(run));
  return (
    <div class={`card verdict ${isHostless ? "warning" : toneOf(run)}`}>
      <section aria-label="What is happening">
        <h2>{hasEnded(run) || run.attention ? "What happened?" : "What is it waiting for?"}</h2>
        <p class="lead">{headlineOf(run)}</p>
        <div class="reasons">
          <Cause run={run} class="prose" />
          {waits.map((wait) => (
            <WaitLine
              key={`${wait.kind} ${wait.visitId} ${wait.description}`}
              wait={wait}
              isOfRun={wait.kind === WaitKind.CHILD || run.kind === RunKind.PAYMENT}
            />
          ))}
          {hasEnded(run) && (
            <small>
              Last changed <Time at={run.updatedAt} />
            </small>
          )}
        </div>
      </section>
      <section aria-label="Money">
        <h2>Has money moved?</h2>
        <p class={`lead ${money.tone === "quiet" ? "" : `toned ${money.tone}`}`}>{money.answer}</p>
        <p class="prose">{money.facts.join("\n")}</p>
      </section>
      <section aria-label="What to do">
        <h2>What is safe to do?</h2>
        <p class="lead">{lead}</p>
        <p>{text}</p>
        <div class="buttons">
          {action && <ActionButton action={action} isPrimary={run.state !== RunState.CANCELLED} />}
          {link && (
            <a class={`button ${action ? "" : "primary"}`} href={link[1]}>
              {link[0]}
            </a>
          )}
          {run.attention && <ActionButton action={dismiss(run)} isPrimary={isFaulted(run)} />}
          {(!hasEnded(run) || isBlockedPayout(run)) && isCancellable && <ActionButton action={cancel(run, nodes)} />}
        </div>
      </section>
    </div>
  );
}

const AWAITED: Record<WaitKind, string> = {
  [WaitKind.UNSPECIFIED]: "Its next step",
  [WaitKind.HOST]: "A host",
  [WaitKind.ANSWER]: "A host's answer",
  [WaitKind.SIGNATURES]: "Signatures",
  [WaitKind.DEPOSIT]: "A deposit",
  [WaitKind.TASK]: "A person",
  [WaitKind.COMPLETION]: "Work that goes on elsewhere",
  [WaitKind.MESSAGE]: "A message",
  [WaitKind.TIMER]: "A timer",
  [WaitKind.CHILD]: "A child run",
  [WaitKind.FUNDS]: "Funds that another run holds",
  [WaitKind.CHAIN]: "The chain backend",
  [WaitKind.CONFIRMATION]: "Confirmation",
  [WaitKind.SETTLEMENT]: "Settlement",
  [WaitKind.OPERATOR]: "An operator",
};

function headlineOf(run: Run): string {
  if (!hasEnded(run) && run.attention) return "It needs attention";
  if (run.kind === RunKind.QUEUE && run.state === RunState.WAITING) return "The next payment";
  if (run.kind === RunKind.PAYMENT && !hasEnded(run)) return "Its transaction";
  const compensation = compensationOf(run);
  if (!hasEnded(run) && compensation)
    return compensation === "undoing" ? "It is compensating" : "It is stopping, to compensate";
  if (!hasEnded(run)) return AWAITED[lacksHost(run) ? WaitKind.HOST : (mainWaitOf(run)?.kind ?? WaitKind.UNSPECIFIED)];
  if (run.state === RunState.RECOVERY_REQUIRED) return "It stopped, and needs an operator";
  const ending = run.state === RunState.CANCELLED ? "was cancelled" : words(RunState[run.state]).toLowerCase();
  const undone =
    compensation && (compensation === "skipped" ? ", with its compensations skipped" : " and is compensated");
  return `It ${ending}${undone}${run.attention ? ", and needs attention" : ""}`;
}

/** With `isOfRun`, the wait's subject is a run that can tell more. */
function WaitLine({ wait: { description, subject, since, dueAt }, isOfRun }: { wait: Wait; isOfRun: boolean }): VNode {
  const text = `Waiting for ${abridged(description)}`;
  return (
    <p>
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
