import { onTestFinished } from "vitest";
import { writeJson } from "../../../src/core/json/write.js";
import { EventLog } from "../../../src/runtime/event-log.js";
import { Workflows } from "../../../src/runtime/workflow/workflows.js";
import { FakeClock } from "../../support/fake-clock.js";
import { json, plain } from "../../support/json.js";
import { openRuntime, tempStorePath } from "../../support/runtime.js";
import { completed, executeAnswer } from "../../workflow/machine/answers.js";

export const DAY_MS = 86_400_000;

/** Durable workflows on the real runtime and a store file. A restart keeps the file and the clock, and nothing else. */
export class Deployment {
  /** `options` are those of `openRuntime`. */
  static async open(options = {}) {
    const deployment = new Deployment();
    deployment.options = { clock: new FakeClock(), ...options, path: options.path ?? tempStorePath() };
    await deployment.#boot();
    return deployment;
  }

  async #boot() {
    Object.assign(this, await openRuntime(this.options));
    const workflows = new Workflows(this.runtime, () => {});
    onTestFinished(() => workflows.messages.stopSweeping());
    this.workflows = workflows;
    this.log = new EventLog(this.runtime);
    await this.runtime.dispatcher.start();
  }

  async restart(downtimeMs = 0) {
    this.workflows.messages.stopSweeping();
    await this.kill();
    this.clock.jump(downtimeMs);
    await this.#boot();
  }

  /** Lets time go by in one leap, and waits for whatever that made due. */
  async pass(timeMs) {
    await this.settle();
    this.clock.jump(timeMs);
    await this.advance(0);
  }

  /** Offers the action type `work`. */
  serve(execute) {
    this.hosts.attach("executor", "work", { execute: async (request) => executeAnswer(await execute(request)) });
  }

  /** `source` is a definition, or the name of a registered one. Without a key or an id, the run is called `run`. */
  start(source, { context = {}, ...fields } = {}) {
    const id = fields.key ? undefined : "run";
    const request = { id, source: sourceOf(source), context: json(context), handler: "retry", caller: {}, ...fields };
    return this.workflows.starts.start(request);
  }

  import(source, instance) {
    const request = { id: instance.id, source: sourceOf(source), instance: json(instance), handler: "retry" };
    return this.workflows.starts.import({ ...request, caller: {} });
  }

  publish(id, message) {
    return this.workflows.messages.publish(id, json(message), {});
  }

  complete(nodeId, result = completed(), visitId = undefined) {
    return this.workflows.command("run", { kind: "complete", nodeId, visitId, result }, {});
  }

  /** This and the readers below first wait for the runtime to go quiet. */
  async instance(id = "run") {
    return plain((await this.#read(id, (run) => this.workflows.detailOf(run, 1000))).instance);
  }

  async visited(id = "run") {
    return (await this.instance(id)).history.map(({ nodeId }) => nodeId).join(" ");
  }

  waits(id = "run") {
    return this.#read(id, (run) => this.runtime.waitsOf(run));
  }

  async eventsOf(type, id = "run") {
    await this.settle();
    return (await this.log.read(id, 0, 1000)).filter((event) => event.type === type);
  }

  async #read(id, read) {
    await this.settle();
    return this.runtime.runs.read(undefined, id, read);
  }
}

const sourceOf = (source) => (typeof source === "string" ? { name: source } : { document: writeJson(source) });

export const never = () => new Promise(() => {});
