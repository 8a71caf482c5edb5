import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type GetRunDefinitionResponse, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ProposeAction } from "../actions/action-button.js";
import { ActionDialog } from "../actions/action-dialog.js";
import type { Action } from "../actions/actions.js";
import type { Outcome } from "../actions/outcomes.js";
import { api } from "../data/api.js";
import { abridged, words } from "../data/format.js";
import { type PageName, useLive } from "../data/live.js";
import { runHref } from "../data/route.js";
import { DepositView } from "../deposit/deposit-view.js";
import { ExecutionView } from "../execution/execution-view.js";
import { rolledBackSteps } from "../execution/fate.js";
import { Card, Fold, focus, Loaded, Title } from "../parts/layout.js";
import { Id, Source, Time } from "../parts/text.js";
import { PaymentView } from "../payout/payment-view.js";
import { PayoutView } from "../payout/payout-view.js";
import { ScheduleView } from "../schedule/schedule-view.js";
import { WorkflowView } from "../workflow/workflow-view.js";
import { Events } from "./events.js";
import { type Family, readFamily } from "./family.js";
import { toneOfFamily } from "./headline.js";
import { RunPages, StateBadge } from "./run-list.js";
import { type RunFilter, useRunCount, useRuns } from "./run-rows.js";
import { hasBatches, hasEnded } from "./standing.js";
import { titleOf } from "./title.js";
import { Verdict } from "./verdict.js";

export function RunScreen({ runId }: { runId: string }): VNode {
  const outcome = useRef<Outcome>(undefined);
  // The notice is read with the run, so that the two never disagree for long.
  const live = useLive(runId, async (signal) => {
    const asked = outcome.current;
    const [family, notice] = await Promise.all([readFamily(runId, "whole", signal), asked?.(signal)]);
    // What has once stopped being true of an action does not come back with a later turn of the run.
    if (!notice && outcome.current === asked) outcome.current = undefined;
    return { family, notice, asked };
  });
  // A migration gives the run another definition.
  const version = `${runId} ${live.value?.family.run.definitionDigest}`;
  const { value: definition } = useLive(version, (signal) => api.runs.getRunDefinition({ runId }, { signal }), null);
  const [action, propose] = useState<Action>();
  function done(result: Outcome): void {
    outcome.current = result;
    live.refresh();
  }
  return (
    <ProposeAction.Provider value={propose}>
      <Loaded live={live}>
        {({ family, notice, asked }) => (
          <>
            <Heading family={family} />
            {notice && (
              <p key={asked} class={`notice ${notice.tone}`} role="status" tabIndex={-1} ref={focus}>
                {notice.text}
              </p>
            )}
            <Verdict family={family} nodes={definition?.nodes ?? []} />
            {definition && <Detail family={family} definition={definition} />}
            {family.children.length > 0 && (
              <Related title="Child runs" filter={{ parentRunId: runId }} name="childrenPage" />
            )}
            {family.run.kind === RunKind.QUEUE && (
              <Related title="Payments" filter={{ kind: RunKind.PAYMENT, name: family.run.name }} name="paymentsPage" />
            )}
            {hasBatches(family.run) && <Related title="Batches" filter={{ parentRunId: runId }} name="childrenPage" />}
            <Fold class="card" summary="Events" name="events">
              <Events runId={runId} />
            </Fold>
            {definition?.document && (
              <Fold class="card" summary="Definition" name="definition">
                <Source text={definition.document} />
              </Fold>
            )}
          </>
        )}
      </Loaded>
      {action && <ActionDialog key={action} action={action} onDone={done} onClose={() => propose(undefined)} />}
    </ProposeAction.Provider>
  );
}

function Heading({ family }: { family: Family }): VNode {
  const { run, isBatch } = family;
  return (
    <div class="heading">
      <Title>{titleOf(family)}</Title>
      <StateBadge run={run} tone={toneOfFamily(family)} />
      <p class="meta">
        {isBatch ? "Batch" : words(RunKind[run.kind])} <Id>{run.id}</Id> · started <Time at={run.createdAt} />
        {run.parentRunId && (
          <>
            {" by "}
            <a href={runHref(run.parentRunId)}>{abridged(run.parentRunId)}</a>
          </>
        )}
      </p>
    </div>
  );
}

function Detail({ family, definition }: { family: Family; definition: GetRunDefinitionResponse }): VNode | null {
  const { run, isBatch } = family;
  const { detail } = run;
  switch (detail.case) {
    case "workflow":
      return <WorkflowView family={family} detail={detail.value} definition={definition} />;
    case "execution": {
      const isRepairable = hasEnded(run) && run.state !== RunState.COMPLETED && !isBatch;
      return (
        <ExecutionView
          result={detail.value}
          steps={definition.nodes}
          isRepairable={isRepairable}
          rolledBackIds={rolledBackSteps(run)}
        />
      );
    }
    case "payout":
      return <PayoutView payout={detail.value} family={family} />;
    case "payment":
      return <PaymentView payment={detail.value} batch={run.unsettled[0]} />;
    case "deposit":
      return <DepositView deposit={detail.value} />;
    case "schedule":
      return <ScheduleView schedule={detail.value} />;
    case undefined:
      return null;
  }
}

function Related({ title, filter, name }: { title: string; filter: RunFilter; name: PageName }): VNode | null {
  const [page, count] = [useRuns({ ...filter, pageSize: 10 }, name), useRunCount(filter)];
  if (page.value?.items.length === 0 && !page.back) return null;
  return (
    <Card title={title} count={count}>
      <RunPages page={page} />
    </Card>
  );
}
