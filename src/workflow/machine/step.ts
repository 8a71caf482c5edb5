import type { NodeResult, WorkflowError } from "../../core/action.js";
import { invariant, Refusal } from "../../core/errors.js";
import { type JsonObject, jsonObject } from "../../core/json/value.js";
import type { Decision, EventDraft, HistoryWrite, Turn } from "../../core/run.js";
import type { Definition, WorkflowNode } from "../definition/definition.js";
import { SharedBudget } from "../expression/budget.js";
import { type Readable, type SizedContext, withItem } from "./context.js";
import { excerpt } from "./errors.js";
import type { WorkflowEventType } from "./event-type.js";
import {
  type Activity,
  type Branch,
  type Call,
  type Entry,
  type Failure,
  type Head,
  type Item,
  isAsking,
  isCompensation,
  isItem,
  isTerminal,
  QUEUED,
  visitIdOf,
  type Work,
} from "./state.js";

export type WorkflowEvent = EventDraft<WorkflowEventType>;

/** What an event is about, beyond what fits in a run's log. */
export interface Subject {
  readonly edge?: JsonObject;
  readonly result?: NodeResult;
}

/** How a stateless call and a durable run differ. */
export interface Mode {
  /** In a stateless call, all branches stand still while one awaits an executor or a handler. */
  readonly isDurable: boolean;
  /** `fail` and `retry` are answered on the spot. Any other handler has to be asked. */
  readonly handler: string;
  /** Called at each event, with the step as it then stands. */
  observe?(step: Step, event: WorkflowEvent, subject: Subject | undefined): void;
  /** Called when a visit has completed, with its branch as that was before. */
  completed?(step: Step, branch: Branch, output: JsonObject | null): void;
  /** Tells whether the run must go on for now, although it has failed. */
  postpones?(step: Step, failure: Failure): boolean;
}

export interface Finished<State> extends Decision<State, Entry> {
  readonly rows?: readonly HistoryWrite<unknown>[];
}

/** The working copy for one input. Only `head` itself is written to: whatever it refers to is replaced, never changed. */
export class Step<State extends Head = Head> {
  readonly head: { -readonly [Field in keyof State]: State[Field] };
  /** The entries written so far, by index. */
  readonly writes = new Map<number, Entry>();
  /** The call that the work in hand belongs to. */
  callId = 0;
  /** One for all the expressions of this step, so that many costly ones cannot multiply the limit on each. */
  readonly budget = new SharedBudget();
  /** The index of the first visit that this step opens. */
  readonly firstIndex: number;
  readonly #events: WorkflowEvent[] = [];
  #rows?: HistoryWrite<unknown>[];

  constructor(
    readonly definition: Definition,
    state: State,
    readonly turn: Turn,
    readonly mode: Mode,
  ) {
    this.head = { ...state };
    this.firstIndex = state.historyLength;
  }

  /** What the step's expressions see now. */
  get readable(): Readable {
    return { context: this.head.context, strict: this.head.strict, budget: this.budget };
  }

  /** The same, with the branch's item if it has one. */
  readableAt(branch: Branch, readable = this.readable): Readable {
    if (!isItem(branch)) return readable;
    const item = this.head.lists?.get(branch.nodeId)?.[branch.visit?.entry.item ?? 0] ?? null;
    return withItem(readable, this.node(branch.nodeId).settings.forEach?.as ?? "", item);
  }

  node(nodeId: string): WorkflowNode {
    return nodeOf(this.definition, nodeId);
  }

  nodeAt(branch: Branch): WorkflowNode {
    return nodeAt(this.definition, branch);
  }

  branch(branchId: string): Branch | undefined {
    return this.head.branches.find(({ id }) => id === branchId);
  }

  nextSerial(): number {
    return ++this.head.lastSerial;
  }

  /** Begins the work of an outside delivery, with a budget of its own. */
  openCall(): void {
    this.resumeCall(this.nextSerial());
    this.head.calls = [...this.head.calls, { id: this.callId, spentUnits: 0 }];
  }

  resumeCall(callId: number): void {
    this.callId = callId;
    this.head.status = "running";
  }

  get call(): Call {
    const call = this.head.calls.find(({ id }) => id === this.callId);
    invariant(call, `run ${this.head.id} has no call ${this.callId}`);
    return call;
  }

  /** Takes a unit from the call's budget. With `error`, the unit goes to recovering from it. */
  spendUnit(error?: WorkflowError): void {
    const { id, spentUnits, lastError } = this.call;
    const spent = { id, spentUnits: spentUnits + 1, lastError: error ?? lastError };
    this.head.calls = this.head.calls.map((call) => (call.id === id ? spent : call));
  }

  item(branchId: string, work: Work, error?: WorkflowError): Item {
    return { branchId, callId: this.callId, error, ...work };
  }

  queueFirst(branch: Branch, work: Work, error?: WorkflowError): void {
    this.setActivity(branch, QUEUED);
    this.head.queue = [this.item(branch.id, work, error), ...this.head.queue];
  }

  queueLast(branch: Branch, work: Work, error?: WorkflowError): void {
    this.setActivity(branch, QUEUED);
    this.head.queue = [...this.head.queue, this.item(branch.id, work, error)];
  }

  /** Makes a branch the last active one, whether or not it was active before. */
  place(branch: Branch): void {
    this.head.branches = [...this.head.branches.filter(({ id }) => id !== branch.id), branch];
  }

  remove(branchId: string): void {
    this.head.branches = this.head.branches.filter(({ id }) => id !== branchId);
  }

  /** Returns the branch that it was given, which callers must use from then on. */
  update(branch: Branch): Branch {
    this.head.branches = this.head.branches.map((other) => (other.id === branch.id ? branch : other));
    return branch;
  }

  setActivity(branch: Branch, activity: Activity): Branch {
    if (branch.activity === activity) return branch;
    return this.update({ id: branch.id, nodeId: branch.nodeId, visit: branch.visit, activity });
  }

  park(branch: Branch): Branch {
    return this.setActivity(branch, { kind: "parked", serial: this.nextSerial() });
  }

  /** Adds an entry to the history, and gives its index. */
  append(entry: Entry): number {
    this.#write(this.head.historyLength, entry);
    return this.head.historyLength++;
  }

  /** Stores something beside the history that is no visit. */
  addRow(row: HistoryWrite<unknown>): void {
    this.#rows ??= [];
    this.#rows.push(row);
  }

  /** Changes the branch's open entry. */
  amend(branch: Branch, fields: Partial<Entry>): Branch {
    if (!branch.visit) return branch;
    const entry = { ...branch.visit.entry, ...fields };
    this.#write(branch.visit.index, entry);
    return this.update({ ...branch, visit: { ...branch.visit, entry } });
  }

  /** Ends the branch's visit, if it has one. */
  close({ id, nodeId, visit }: Branch, output?: JsonObject): Branch {
    if (visit) this.#write(visit.index, { ...visit.entry, completedOn: this.turn.nowMs, output, retryAt: undefined });
    return this.update({ id, nodeId, activity: QUEUED });
  }

  setContext({ context, contextBytes }: SizedContext): void {
    this.head.updatedOn = this.turn.nowMs;
    this.head.context = context;
    this.head.contextBytes = contextBytes;
  }

  emit(event: WorkflowEvent, subject?: Subject): void {
    this.#events.push(event);
    this.mode.observe?.(this, event, subject);
  }

  emitAt(branch: Branch, type: WorkflowEventType, details?: JsonObject): void {
    this.emit({ type, nodeId: branch.nodeId, visitId: visitIdOf(branch), details });
  }

  /** Ends the workflow for good. */
  end(status: "completed" | "cancelled"): void {
    this.head.status = status;
    this.head.updatedOn = this.turn.nowMs;
    this.head.queue = [];
    this.emit({ type: status === "completed" ? "WORKFLOW_COMPLETED" : "WORKFLOW_CANCELLED" });
  }

  fail(failure: Failure): void {
    if (!this.mode.postpones?.(this, failure)) this.endAsFailed(failure);
  }

  endAsFailed(failure: Failure): void {
    this.head.status = "failed";
    this.head.updatedOn = this.turn.nowMs;
    this.head.failure = failure;
    const details = jsonObject({ phase: failure.error?.phase, reason: excerpt(failure.reason) });
    this.emit({ type: "WORKFLOW_FAILED", nodeId: failure.error?.nodeId, details });
  }

  finish(): Finished<State> {
    const { head } = this;
    if (!isTerminal(head.status) && !head.branches.some(isAsking)) {
      head.status = "waiting";
      const branches = head.lists ? head.branches.filter((branch) => !isItem(branch)) : head.branches;
      head.currentNodeId = branches.length === 1 ? (branches[0]?.nodeId ?? null) : null;
    }
    head.calls = head.calls.filter(({ id }) => this.#refersTo(id));
    const history = Array.from(this.writes, ([index, entry]) => ({ index, entry }));
    return { state: head, events: this.#events, history, rows: this.#rows };
  }

  #write(index: number, entry: Entry): void {
    this.writes.set(index, entry);
    this.head.updatedOn = this.turn.nowMs;
  }

  #refersTo(callId: number): boolean {
    const { branches, queue } = this.head;
    const awaited = branches.some(({ activity }) => "callId" in activity && activity.callId === callId);
    return awaited || queue.some((item) => item.callId === callId);
  }
}

/** What the branch runs: its node, or that node's compensation. */
export function nodeAt(definition: Definition, branch: Branch): WorkflowNode {
  return isCompensation(branch) ? compensationOf(definition, branch.nodeId) : nodeOf(definition, branch.nodeId);
}

export function compensationOf(definition: Definition, nodeId: string): WorkflowNode {
  const node = nodeOf(definition, nodeId);
  invariant(node.type === "action" && node.compensation, `node ${nodeId} has no compensation`);
  return node.compensation;
}

/** Only a start validates, so a stateless call can meet a definition that has since lost a node. */
export function nodeOf(definition: Definition, nodeId: string): WorkflowNode {
  const node = definition.nodesById.get(nodeId);
  if (node) return node;
  throw new Refusal("wrong-state", "NODE_NOT_DEFINED", `Workflow ${definition.id} has no node ${nodeId}`);
}
