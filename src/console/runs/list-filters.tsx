/** The filters of the list of runs, which the address holds. */
import type { VNode } from "preact";
import { RunKind, WaitKind } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../../gen/ts/sideflow/v1/run_state_pb.js";
import { useFilter } from "../data/route.js";
import { MISSING_HOST, offerIn } from "../host-needs.js";
import { Choice } from "../parts/choice.js";
import type { RunFilter } from "./run-rows.js";
import { UNENDED_STATES } from "./standing.js";

/** Each menu's choices, by its name in the address. */
const MENUS: Record<"kind" | "state" | "waits", Record<string, RunFilter>> = {
  kind: {
    Workflows: { kind: RunKind.WORKFLOW },
    Executions: { kind: RunKind.EXECUTION, omitBatches: false },
    Payouts: { kind: RunKind.PAYOUT },
    Payments: { kind: RunKind.PAYMENT },
    Deposits: { kind: RunKind.DEPOSIT },
    Queues: { kind: RunKind.QUEUE },
    Schedules: { kind: RunKind.SCHEDULE },
  },
  state: {
    "Not ended": { states: UNENDED_STATES },
    Queued: { states: [RunState.QUEUED] },
    Running: { states: [RunState.RUNNING] },
    Waiting: { states: [RunState.WAITING] },
    Completed: { states: [RunState.COMPLETED] },
    "Partially completed": { states: [RunState.PARTIALLY_COMPLETED] },
    Failed: { states: [RunState.FAILED] },
    Cancelled: { states: [RunState.CANCELLED] },
    "Recovery required": { states: [RunState.RECOVERY_REQUIRED] },
  },
  // It is a batch that waits for most of these, and its payout only waits for the batch.
  waits: {
    "A person": { waitingFor: WaitKind.TASK },
    "A host": { waitingFor: WaitKind.HOST, omitBatches: false },
    [MISSING_HOST]: { lacksHost: true, omitBatches: false },
    Signatures: { waitingFor: WaitKind.SIGNATURES, omitBatches: false },
    Funds: { waitingFor: WaitKind.FUNDS, omitBatches: false },
    Confirmation: { waitingFor: WaitKind.CONFIRMATION, omitBatches: false },
    "A deposit": { waitingFor: WaitKind.DEPOSIT },
    "A message": { waitingFor: WaitKind.MESSAGE },
    "A timer": { waitingFor: WaitKind.TIMER },
  },
};

/** Empty if the address has no filter. */
export function filterIn(query: URLSearchParams): RunFilter {
  const chosen = Object.entries(MENUS).map(([name, choices]) => choices[query.get(name) ?? ""]);
  const search = query.get("search")?.trim();
  const needs = offerIn(query.get("needs") ?? "");
  return Object.assign({}, search && { search }, needs && { needs, omitBatches: false }, ...chosen);
}

export function Filters(): VNode {
  const menu = (name: keyof typeof MENUS, label: string, any: string): VNode => (
    <Choice
      name={name}
      label={label}
      options={[["", any], ...Object.keys(MENUS[name]).map((choice) => [choice, choice] as const)]}
    />
  );
  return (
    <div class="filters">
      <Linked name="search" label="Matching" />
      <Linked name="needs" label="Needing" />
      {menu("kind", "Kind", "Any kind")}
      {menu("state", "State", "Any state")}
      {menu("waits", "Waiting for", "Any wait")}
    </div>
  );
}

/** A filter that a link from another screen sets, and that can only be taken off here. */
function Linked({ name, label }: { name: string; label: string }): VNode | null {
  const [value, set] = useFilter(name);
  if (!value) return null;
  return (
    <button type="button" class="linked" title="Take this filter off" onClick={() => set("")}>
      {label} “{value}” <span aria-hidden>×</span>
    </button>
  );
}
