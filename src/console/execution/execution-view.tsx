import type { VNode } from "preact";
import type { Utxo } from "../../../gen/ts/sideflow/v1/chain_pb.js";
import {
  ErrorCategory,
  type ExecutionError,
  type ExecutionResult,
  StepStatus,
} from "../../../gen/ts/sideflow/v1/execution_pb.js";
import type { GraphNode } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { api } from "../data/api.js";
import { amountText, count, digits, words } from "../data/format.js";
import { useLive } from "../data/live.js";
import { Alert, Card, Fold, Table } from "../parts/layout.js";
import { Badge, Facts, Id, type Tone } from "../parts/text.js";
import { AttemptView } from "./attempt.js";

/** Each read of the tip counts against the backend's rate limit, which the runs share. */
const TIP_PAUSE_MS = 10_000;

const STEP_TONES: Record<StepStatus, Tone> = {
  [StepStatus.UNSPECIFIED]: "quiet",
  [StepStatus.PENDING]: "quiet",
  [StepStatus.IN_PROGRESS]: "busy",
  [StepStatus.COMPLETED]: "good",
  [StepStatus.FAILED]: "danger",
  [StepStatus.CANCELLED]: "quiet",
};

interface Props {
  readonly result: ExecutionResult;
  /** Every step of the flow, where the result has only those that were reached. */
  readonly steps: readonly GraphNode[];
  readonly isRepairable: boolean;
  readonly rolledBackIds: readonly string[];
}

export function ExecutionView({ result, steps, isRepairable, rolledBackIds }: Props): VNode {
  const { executionId, attempts, error } = result;
  const chain = useLive("tip", (signal) => api.txflows.getChainTip({}, { signal }), TIP_PAUSE_MS);
  const reached = new Map(result.steps.map((step) => [step.stepId, step]));
  const tip = chain.value?.tip && (
    <small>
      {chain.value.network} · tip at height {digits(chain.value.tip.height)}
    </small>
  );
  return (
    <>
      <Card title="Steps" tools={tip}>
        {chain.failure?.code && <Alert failure={chain.failure} />}
        <ol class="steps">
          {steps.map(({ id }) => {
            const { status = StepStatus.PENDING, producedUtxos = [] } = reached.get(id) ?? {};
            const own = attempts.filter(({ stepId }) => stepId === id);
            return (
              <li key={id}>
                <header>
                  <h3>{id}</h3>
                  {rolledBackIds.includes(id) ? (
                    <Badge tone="danger">Rolled back</Badge>
                  ) : (
                    <Badge tone={STEP_TONES[status]}>{words(StepStatus[status])}</Badge>
                  )}
                </header>
                {own.map((attempt) => (
                  <AttemptView
                    key={attempt.attemptNumber}
                    {...{ executionId, attempt, isRepairable }}
                    chain={chain.value}
                  />
                ))}
                {producedUtxos.length > 0 && <Outputs utxos={producedUtxos} />}
              </li>
            );
          })}
        </ol>
      </Card>
      {error && <ErrorCard error={error} />}
    </>
  );
}

function Outputs({ utxos }: { utxos: readonly Utxo[] }): VNode {
  return (
    <Fold summary={`Who gets what: ${count(utxos.length, "output")}, change included`}>
      <Table
        rows={utxos}
        keyOf={({ outputIndex }) => String(outputIndex)}
        columns={{
          Address: ({ address }) => <Id>{address}</Id>,
          Amount: ({ amounts }) => <span class="prose">{amounts.map(amountText).join("\n")}</span>,
        }}
      />
    </Fold>
  );
}

function ErrorCard({ error }: { error: ExecutionError }): VNode {
  return (
    <Card title="Error">
      <Facts
        of={[
          ["Message", error.message],
          ["Code", <Id key="code">{error.code}</Id>],
          ["Category", words(ErrorCategory[error.category])],
          ["Step", error.stepId],
        ]}
      />
    </Card>
  );
}
