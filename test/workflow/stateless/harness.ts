import * as engine from "../../../src/workflow/stateless/engine.js";
import { json, plain } from "../../support/json.js";
import { completed, executeAnswer, handlerAnswer } from "../machine/answers.js";

const operations = { ...engine };

export const START_MS = Date.UTC(2030, 0, 1);
export const at = (offsetMs) => new Date(START_MS + offsetMs).toISOString();

/**
 * The stateless engine for one definition, with a host that records its callbacks. Instances are ordinary values, so
 * each one is written out and read back between calls.
 */
export class Engine {
  nowMs = START_MS;
  executed = [];
  handled = [];
  heard = [];

  /** `execute` is given the node's id, and `handle` the request. */
  constructor(source, { execute = () => completed(), handle, listen, random = () => 0.5 } = {}) {
    this.definition = operations.loadDefinition(source);
    const host = {
      execute: async (request) => {
        this.executed.push(request);
        return executeAnswer(await execute(request.node.get("id"), request));
      },
      handleError:
        handle &&
        (async (request) => {
          this.handled.push(request);
          return handlerAnswer(handle(request));
        }),
      notify: async (call) => {
        this.heard.push(call);
        return listen?.(call);
      },
    };
    this.environment = { host, nowMs: () => this.nowMs, random, newId: () => "run" };
  }

  get errors() {
    return this.handled.map(({ error }) => error);
  }

  get transcript() {
    return this.heard.map(({ kind, node, edge }) => [kind, (node ?? edge)?.get("id")].filter(Boolean).join(" "));
  }

  async start(context = {}, id = undefined) {
    return plain(await operations.startWorkflow(this.environment, this.definition, json(context), id));
  }

  async call(operation, instance, ...rest) {
    return plain(await operations[operation](this.environment, this.definition, json(instance), ...rest));
  }

  complete(instance, nodeId, result = completed()) {
    return this.call("completeNode", instance, nodeId, result);
  }
}

export const raised = (kind, fields = {}) => ({ name: "EngineError", raised: { kind, ...fields } });

export function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}
