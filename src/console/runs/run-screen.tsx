import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type GetRunDefinitionResponse, type Run, RunKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { ProposeAction } from "../actions/action-button.js";
import { ActionDialog } from "../actions/action-dialog.js";
import type { Action, Outcome } from "../actions/actions.js";
import { api } from "../data/api.js";
import { words } from "../data/format.js";
import { useLive } from "../data/live.js";
import { runHref } from "../data/route.js";
import { DepositView } from "../deposit/deposit-view.js";
import { ExecutionView } from "../execution/execution-view.js";
import { Card, Fold, focus, Loaded, Pager, Title } from "../parts/layout.js";
import { Id, Source, Time } from "../parts/text.js";
import { PaymentView } from "../payout/payment-view.js";
import { PayoutView } from "../payout/payout-view.js";
import { ScheduleView } from "../schedule/schedule-view.js";
import { WorkflowView } from "../workflow/workflow-view.js";
import { Events } from "./events.js";
import { type Family, readFamily } from "./family.js";
import { RunTable, StateBadge, useRuns } from "./run-list.js";
import { hasBatches, hasEnded } from "./standing.js";
import { Verdict } from "./verdict.js";

export function RunScreen({ runId }: { runId: string }): VNode {
  const live = useLive(runId, (signal) => readFamily(runId, "whole", signal));
  // A migration gives the run another definition.
  const version = `${runId} ${live.value?.run.definitionDigest}`;
  const { value: definition } = useLive(version, (signal) => api.runs.getRunDefinition({ runId }, { signal }), null);
  const [action, propose] = useState<Action>();
  const [outcome, setOutcome] = useState<Outcome>();
  function done(result: Outcome): void {
    setOutcome(result);
    live.refresh();
  }
  return (
    <ProposeAction.Provider value={propose}>
      <Loaded live={live}>
        {(family) => (
          <>
            <Heading run={family.run} />
            {outcome && (
              <p key={outcome} class={`notice ${outcome.tone}`} role="status" tabIndex={-1} ref={focus}>
                {outcome.text}
              </p>
            )}
            <Verdict family={family} nodes={definition?.nodes ?? []} />
            {definition && <Detail family={family} definition={definition} />}
            {family.children.length > 0 && <Children title="Child runs" parentRunId={runId} />}
            {hasBatches(family.run) && <Children title="Batches" parentRunId={runId} />}
            <Fold class="card" summary="Events">
              <Events runId={runId} />
            </Fold>
            {definition?.document && (
              <Fold class="card" summary="Definition">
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

function Heading({ run }: { run: Run }): VNode {
  return (
    <div class="heading">
      <Title>{run.kind === RunKind.PAYOUT ? "Payout" : run.name}</Title>
      <StateBadge run={run} />
      <p class="meta">
        {run.kind !== RunKind.PAYOUT && words(RunKind[run.kind])} <Id>{run.id}</Id> · started{" "}
        <Time at={run.createdAt} />
        {run.parentRunId && (
          <>
            {" by "}
            <a href={runHref(run.parentRunId)}>{run.parentRunId}</a>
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
      return <WorkflowView run={run} detail={detail.value} definition={definition} />;
    case "execution": {
      const isRepairable = hasEnded(run) && run.state !== RunState.COMPLETED && !isBatch;
      return <ExecutionView result={detail.value} steps={definition.nodes} isRepairable={isRepairable} />;
    }
    case "payout":
      return <PayoutView payout={detail.value} />;
    case "payment":
      return <PaymentView payment={detail.value} />;
    case "deposit":
      return <DepositView deposit={detail.value} />;
    case "schedule":
      return <ScheduleView schedule={detail.value} />;
    case undefined:
      return null;
  }
}

function Children({ title, parentRunId }: { title: string; parentRunId: string }): VNode | null {
  const page = useRuns({ parentRunId, pageSize: 10 });
  if (page.value?.items.length === 0 && !page.back) return null;
  return (
    <Card title={title}>
      <Loaded live={page}>{({ items }) => <RunTable rows={items} />}</Loaded>
      <Pager {...page} />
    </Card>
  );
}
