import type { ExecuteAnswer, HandlerAnswer } from "../../core/action.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Definition } from "../definition/definition.js";
import type { Instance } from "../instance/read.js";
import { writeEntry, writeInstance } from "../instance/write.js";
import { applyExecuteAnswer } from "../machine/actions.js";
import { drive } from "../machine/driver.js";
import { applyHandlerAnswer, handlerQuestion, headForHandler } from "../machine/recovery.js";
import { type Branch, type Head, isAsking, isTerminal } from "../machine/state.js";
import { type Mode, nodeOf, Step, type Subject, type WorkflowEvent } from "../machine/step.js";
import { EngineError, raising } from "./engine-error.js";
import type { Environment, ListenerCall, Notice } from "./host.js";

type Input = (step: Step) => void;

/** One call of the stateless engine. It steps the machine, and between steps makes the callbacks that are due. */
export class StatelessCall {
  #head: Head;
  readonly #history: JsonObject[];
  readonly #mode: Mode;
  readonly #listenerCalls: ListenerCall[] = [];

  constructor(
    private readonly environment: Environment,
    private readonly definition: Definition,
    { head, history }: Instance,
  ) {
    const { handleError, notify } = environment.host;
    this.#head = head;
    this.#history = history.map(writeEntry);
    this.#mode = {
      isDurable: false,
      handler: handleError ? "host" : "fail",
      observe: notify && ((step, event, subject) => this.#observe(step, event, subject)),
    };
  }

  async run(first: Input): Promise<JsonObject> {
    let input: Input | undefined = first;
    while (input) {
      const step = this.#step.bind(this, input);
      if (this.environment.pace) await this.environment.pace(step);
      else step();
      for (const call of this.#listenerCalls.splice(0)) unlessFatal(await this.environment.host.notify?.(call));
      const asking: Branch | undefined = isTerminal(this.#head.status) ? undefined : this.#head.branches.find(isAsking);
      input = asking && (await this.#ask(asking));
    }
    return writeInstance(this.#head, this.#history);
  }

  #step(input: Input): void {
    const turn = { nowMs: this.environment.nowMs(), random: () => this.environment.random() };
    const step = new Step(this.definition, this.#head, turn, this.#mode);
    raising(() => {
      input(step);
      drive(step);
    });
    this.#head = step.finish().state;
    this.#record(step);
  }

  async #ask(branch: Branch): Promise<Input | undefined> {
    const { host } = this.environment;
    const { activity } = branch;
    if (activity.kind === "executing") {
      const node = nodeOf(this.definition, branch.nodeId).source;
      const answer = unlessFatal(
        await host.execute({ actionType: activity.actionType, node, inputs: activity.inputs }),
      );
      return (step) => applyExecuteAnswer(step, branch, activity, answer);
    }
    if (activity.kind !== "handling" || !host.handleError) return undefined;
    const question = handlerQuestion(this.definition, branch, activity.problem);
    const answer = unlessFatal(
      await host.handleError({ ...question, instance: this.#snapshot(headForHandler(this.#head, activity.problem)) }),
    );
    return (step) => applyHandlerAnswer(step, branch, activity, answer);
  }

  #record({ writes }: Step): void {
    for (const [index, entry] of writes) this.#history[index] = writeEntry(entry);
    writes.clear();
  }

  #snapshot(head: Head): JsonObject {
    return writeInstance(head, [...this.#history]);
  }

  #observe(step: Step, event: WorkflowEvent, subject: Subject | undefined): void {
    const notice = noticeOf(step, event, subject);
    if (!notice) return;
    this.#record(step);
    this.#listenerCalls.push({ ...notice, instance: this.#snapshot(step.head) });
  }
}

function noticeOf(step: Step, { type, nodeId = "" }: WorkflowEvent, subject: Subject = {}): Notice | undefined {
  switch (type) {
    case "WORKFLOW_STARTED":
      return { kind: "workflowStarted" };
    case "NODE_ENTERED":
      return { kind: "nodeEntered", node: step.node(nodeId).source };
    case "NODE_COMPLETED":
    case "NODE_TIMED_OUT":
      return { kind: "nodeCompleted", node: step.node(nodeId).source, result: subject.result ?? null };
    case "EDGE_FOLLOWED":
      return subject.edge && { kind: "edgeFollowed", edge: subject.edge };
    case "WORKFLOW_COMPLETED":
      return { kind: "workflowCompleted" };
    case "WORKFLOW_FAILED":
      return { kind: "workflowFailed", error: step.head.failure?.error ?? null };
    case "WORKFLOW_CANCELLED":
      return { kind: "workflowCancelled" };
    default:
      return undefined;
  }
}

function unlessFatal<Answer extends ExecuteAnswer | HandlerAnswer | undefined>(answer: Answer): Answer {
  if (answer?.kind !== "fatal") return answer;
  const { thrown } = answer;
  throw new EngineError(`The host had a fatal fault: ${thrown.message || thrown.type}`, { kind: "fatal", thrown });
}
