import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ErrorPhase, type Thrown, type WorkflowError } from "../../../gen/ts/sideflow/v1/common_pb.js";
import type { GetRunDefinitionResponse, WorkflowDetail } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { words } from "../data/format.js";
import { useFilter } from "../data/route.js";
import { Card } from "../parts/layout.js";
import { Facts, Id, Json } from "../parts/text.js";
import type { Family } from "../runs/family.js";
import { withDetours } from "./detours.js";
import { WorkflowGraph } from "./graph.js";
import { History } from "./history.js";
import { readInstance } from "./instance.js";
import { pathOf } from "./path.js";

interface Props {
  readonly family: Family;
  readonly detail: WorkflowDetail;
  readonly definition: GetRunDefinitionResponse;
}

export function WorkflowView({ family, detail, definition }: Props): VNode {
  const { run } = family;
  const { instanceJson, historyOffset, historyLength, error, trail } = detail;
  const instance = useMemo(
    () => readInstance(instanceJson, historyOffset, trail?.endings),
    [instanceJson, historyOffset],
  );
  const [chosen, setChosen] = useFilter("node");
  const [nodeId, choose] = [chosen || undefined, (id = "") => setChosen(id)];
  const shape = useMemo(() => withDetours(definition), [definition]);
  const path = pathOf(family, instance, detail);
  return (
    <div class="columns">
      <WorkflowGraph
        definition={shape}
        path={path}
        waits={run.waitingFor}
        chosenId={nodeId}
        visitCount={historyOffset > 0n ? instance.visits.length : undefined}
        onChoose={choose}
      />
      <div>
        {error && (
          <Card title="Error">
            <ErrorFacts error={error} />
          </Card>
        )}
        <History
          runId={run.id}
          visits={instance.visits}
          {...{ historyLength, nodeId }}
          onShowAll={() => choose(undefined)}
        />
        <Card title="Context">
          <Json text={instance.contextJson} />
        </Card>
      </div>
    </div>
  );
}

function ErrorFacts({ error }: { error: WorkflowError }): VNode {
  const code = (text?: string): VNode | undefined => (text ? <Id>{text}</Id> : undefined);
  return (
    <Facts
      of={[
        ["Message", error.message],
        ["Phase", words(ErrorPhase[error.phase])],
        ["Node", code(error.nodeId)],
        ["Edge", code(error.edgeId)],
        ["Field", code(error.field)],
        ["Expression", code(error.expression)],
        ["Thrown", error.cause && causesOf(error.cause).join("\ncaused by ")],
        ["While handling", error.suppressed && <ErrorFacts error={error.suppressed} />],
      ]}
    />
  );
}

function causesOf({ type, message, cause }: Thrown): string[] {
  return [`${type}: ${message}`, ...(cause ? causesOf(cause) : [])];
}
