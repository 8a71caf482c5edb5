import type { MessageInitShape } from "@bufbuild/protobuf";
import { askChain, type ChainProvider, hasHistory } from "./chain-provider.js";
import { askHandler, type ErrorHandler, isErrorHandler } from "./error-handlers.js";
import { Exceptions, FatalError, RefusedError } from "./exceptions.js";
import { type Executor, type Provider, readAction } from "./executors.js";
import { type Listener, notifyListeners } from "./listeners.js";
import { findByRef, type Resolver, type Resource } from "./resources.js";
import { resultMessage } from "./results.js";
import * as v1 from "./v1.js";
import type { CallbackContext } from "./values.js";

export type Outcome = MessageInitShape<typeof v1.AnswerSchema>["outcome"];

const DEFAULT_CONCURRENCY = 64;
/** Lets the sidecar send quick actions ahead, in fewer and fuller messages. */
const DEFAULT_QUEUE = 960;
const MAX_CONCURRENCY = 10_000;

/** What a host offers. It is copied when the host attaches, so later changes have no effect. */
export interface HostOptions {
  /** Shown to operators. */
  readonly name?: string;
  /**
   * How many callbacks it takes at once, from 1 to 10,000. Without it, 64 run at once, and more of an action that is
   * being answered quickly may queue here.
   */
  readonly maxConcurrent?: number;
  /** By action type. */
  readonly executors?: Readonly<Record<string, Executor>>;
  readonly provider?: Provider;
  /** By the name that a run or a stateless call asks for. */
  readonly errorHandlers?: Readonly<Record<string, ErrorHandler>>;
  /** Called in this order. */
  readonly listeners?: readonly Listener[] | null;
  /** By reference, as are the next two. One that ends in `*` stands for all that begin with the text before it. */
  readonly resources?: Readonly<Record<string, Resource>>;
  readonly secrets?: Readonly<Record<string, Resolver>>;
  readonly payloads?: Readonly<Record<string, Resolver>>;
  readonly chain?: ChainProvider;
}

/** Takes each callback to the application's code, and makes an outcome of whatever that returns or throws. */
export class Offers {
  readonly hello: Omit<v1.Hello, "$typeName">;
  readonly #executors: ReadonlyMap<string, Executor>;
  readonly #provider?: Provider;
  readonly #handlers: ReadonlyMap<string, ErrorHandler>;
  readonly #listeners: readonly Listener[];
  readonly #resources: ReadonlyMap<string, Resource>;
  readonly #secrets: ReadonlyMap<string, Resolver>;
  readonly #payloads: ReadonlyMap<string, Resolver>;
  readonly #chain?: ChainProvider;
  readonly #exceptions = new Exceptions();

  constructor(
    options: HostOptions,
    private readonly warn: (message: string) => void,
  ) {
    this.#executors = register("executors", options.executors, "a function", isFunction);
    this.#provider = options.provider;
    this.#handlers = register("errorHandlers", options.errorHandlers, "an error handler", isErrorHandler);
    this.#listeners = copyListeners(options.listeners ?? []);
    this.#resources = register("resources", options.resources, "a resource", (value) => isFunction(value?.describe));
    this.#secrets = register("secrets", options.secrets, "a function", isFunction);
    this.#payloads = register("payloads", options.payloads, "a function", isFunction);
    this.#chain = options.chain;
    this.hello = {
      name: options.name ?? "",
      maxConcurrent: checkConcurrency(options.maxConcurrent ?? DEFAULT_CONCURRENCY),
      maxQueued: options.maxConcurrent === undefined ? DEFAULT_QUEUE : 0,
      actionTypes: [...this.#executors.keys()],
      executorProvider: Boolean(this.#provider),
      errorHandlers: [...this.#handlers.keys()],
      listener: this.#listeners.length > 0,
      resourceRefs: [...new Set([...this.#resources.keys(), ...this.#secrets.keys(), ...this.#payloads.keys()])],
      chainProvider: Boolean(this.#chain),
      chainHistory: hasHistory(this.#chain),
    };
  }

  async answer({ request }: v1.Callback, context: CallbackContext): Promise<Outcome> {
    try {
      return await this.#ask(request, context);
    } catch (exception) {
      const isWorkflows = request.case === "execute" || request.case === "handleError";
      if (exception instanceof RefusedError && !isWorkflows) {
        return { case: "declined", value: { kind: { case: "refused", value: exception.message } } };
      }
      return { case: exception instanceof FatalError ? "fatal" : "thrown", value: this.#exceptions.capture(exception) };
    }
  }

  async #ask({ case: kind, value }: v1.Callback["request"], context: CallbackContext): Promise<Outcome> {
    switch (kind) {
      case "execute":
        return this.#execute(value, context);
      case "handleError": {
        const handler = this.#handlers.get(value.handler);
        if (!handler) throw new Error(`This host has no error handler named "${value.handler}"`);
        return { case: "handled", value: await askHandler(handler, value, this.#exceptions, context) };
      }
      case "notify":
        await notifyListeners(this.#listeners, value, this.#exceptions, this.warn);
        return { case: "notified", value: {} };
      case "describe": {
        const resource = findByRef(this.#resources, "resource", value.ref);
        return { case: "described", value: await resource.describe(value.ref, context) };
      }
      case "sign": {
        const resource = findByRef(this.#resources, "signer", value.ref);
        if (!resource.sign) throw new RefusedError(`This host describes ${value.ref}, but does not sign for it`);
        return { case: "signed", value: { witnesses: await resource.sign(value, context) } };
      }
      case "resolve": {
        const isSecret = value.purpose === v1.ResolvePurpose.SECRET;
        const resolve = findByRef(
          isSecret ? this.#secrets : this.#payloads,
          isSecret ? "secret" : "payload",
          value.ref,
        );
        return { case: "resolved", value: await resolve(value.ref, context) };
      }
      case "chain":
        return { case: "chain", value: await askChain(this.#chain, value, context) };
      case undefined:
        throw new Error("This kit does not know that kind of callback; upgrade @sideflow/sdk");
    }
  }

  async #execute(callback: v1.ExecuteCallback, context: CallbackContext): Promise<Outcome> {
    let executor: Executor | null | undefined;
    try {
      executor = this.#executors.get(callback.actionType) ?? (await this.#provider?.(callback.actionType));
    } catch (exception) {
      if (exception instanceof FatalError) throw exception;
      return { case: "noExecutor", value: { thrown: this.#exceptions.capture(exception) } };
    }
    if (!executor) return { case: "noExecutor", value: {} };
    return { case: "executed", value: { result: resultMessage(await executor(readAction(callback, context))) } };
  }
}

function register<Value>(
  option: string,
  byName: Readonly<Record<string, Value>> | undefined,
  expected: string,
  isValid: (value: Value | undefined) => boolean,
): Map<string, Value> {
  if (byName && Symbol.iterator in byName) throw new TypeError(`${option} must be a plain object, by name`);
  const entries = Object.entries(byName ?? {});
  for (const [name, value] of entries) {
    if (name.trim() === "") throw new TypeError(`${option} has a blank name`);
    if (!isValid(value)) throw new TypeError(`${option}["${name}"] is not ${expected}`);
  }
  return new Map(entries);
}

function copyListeners(listeners: readonly Listener[]): Listener[] {
  const index = listeners.findIndex((listener) => typeof listener !== "object" || listener === null);
  if (index >= 0) throw new TypeError(`listeners[${index}] is not a listener`);
  return [...listeners];
}

function checkConcurrency(maxConcurrent: number): number {
  if (Number.isInteger(maxConcurrent) && maxConcurrent >= 1 && maxConcurrent <= MAX_CONCURRENCY) return maxConcurrent;
  throw new RangeError(`maxConcurrent is ${maxConcurrent}; it must be an integer from 1 to ${MAX_CONCURRENCY}`);
}

function isFunction(value: unknown): boolean {
  return typeof value === "function";
}
