import { LRUCache } from "lru-cache";
import { type Diagnostic, hasErrors } from "../../core/diagnostic.js";
import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import { writeCanonicalJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Pausable } from "../../core/pausable.js";
import type { RunRecord } from "../../core/ports/store.js";
import type { Caller } from "../../core/run.js";
import { Underway } from "../../core/underway.js";
import { loadingFlow } from "../../txflow/legacy/convert.js";
import type { Definition } from "../../workflow/definition/definition.js";
import { withCompensations } from "../../workflow/definition/read.js";
import { consumedBefore } from "../../workflow/durable/consumed.js";
import type { Pin, Standing, WorkflowDecision, WorkflowTurn } from "../../workflow/durable/contract.js";
import { storedForm } from "../../workflow/durable/faults.js";
import { importInstance } from "../../workflow/durable/import.js";
import { standingAtStart } from "../../workflow/durable/standing.js";
import { start } from "../../workflow/durable/start.js";
import { readInstance } from "../../workflow/instance/read.js";
import { type ValidatedText, validateSecrets, validatingWorkflowText } from "../../workflow/validation/validate.js";
import type { Checked, DefinitionSource, LoadedDefinition } from "../definitions.js";
import type { Runtime } from "../runtime.js";
import { type Names, requireStorable } from "../storable-names.js";
import type { Messages } from "./messages.js";
import type { TargetOf } from "./migration.js";
import { type Pinned, pinAll } from "./pins.js";
import { messagePositionFor, type WorkflowType } from "./run.js";

export interface Registration extends Checked {
  readonly name?: string;
  readonly digest?: string;
}

interface NewWorkflow {
  readonly source: DefinitionSource;
  readonly id: string;
  readonly key?: string;
  /** In place of `key`, for a start that Sideflow makes by itself. Any run that has it counts as that start's. */
  readonly startKey?: string;
  readonly handler: string;
  readonly caller: Caller;
}

export interface StartRequest extends Omit<NewWorkflow, "id"> {
  readonly id?: string;
  readonly context: JsonObject;
}

export interface ImportRequest extends Omit<NewWorkflow, "key"> {
  readonly instance: JsonObject;
}

export interface Started {
  readonly runId: string;
  readonly created: boolean;
}

/** What a run keeps from the moment of its start. */
interface Fixed {
  readonly pins: readonly Pin[];
  readonly standing: Standing;
}

/** Registers definitions and creates runs, each at most once however often it is asked for. */
export class WorkflowStarts {
  /** Documents that have passed validation, which a caller may send with every start. */
  readonly #valid = new LRUCache<string, true>({
    maxSize: LIMITS.documentBytes,
    sizeCalculation: (_, text) => text.length,
  });
  readonly #storable = new WeakSet<Definition>();
  readonly #saving = new Underway<LoadedDefinition<Definition>>();

  constructor(
    private readonly runtime: Runtime,
    private readonly type: WorkflowType,
    private readonly messages: Messages,
  ) {}

  async register(document: string, caller: Caller = {}): Promise<Registration> {
    const { definition, diagnostics } = await this.runtime.pacer.read(document, validating(document));
    if (!definition || hasErrors(diagnostics)) return { diagnostics };
    const { sensitiveParameters } = await pinAll(this.runtime, definition);
    const leaks = validateSecrets(definition, sensitiveParameters);
    if (leaks.length > 0) return { diagnostics: [...diagnostics, ...leaks] };
    const digest = await this.runtime.registry.register(this.type, document, definition.id, definition, caller);
    return { name: definition.id, digest, diagnostics };
  }

  async start({ context, ...request }: StartRequest): Promise<Started> {
    const { id = this.runtime.ports.newId(), handler } = request;
    const isRepeatable = request.id !== undefined || request.key !== undefined;
    const requestDigest = isRepeatable ? digestOf(request, context) : "";
    const repeat = isRepeatable ? await this.#findRepeat(request, requestDigest) : undefined;
    if (repeat) return repeat;
    const loaded = await this.#load(request.source);
    return this.#create({ ...request, id }, requestDigest, loaded, (fixed, turn) =>
      start(loaded.definition, { id, context, handler, ...fixed }, turn),
    );
  }

  /** Refuses what `start` would refuse, and starts nothing. */
  async rehearse({ source, context, handler, caller }: StartRequest): Promise<void> {
    const { ports, pacer } = this.runtime;
    const loaded = await this.#load(source);
    const request = { id: "rehearsal", context, handler, ...(await this.#fix(source, loaded, caller)) };
    const turn = { messagePosition: 0, nowMs: ports.clock.nowMs(), random: ports.random };
    await pacer.call(loaded.definition, () => start(loaded.definition, request, turn));
  }

  async import({ instance, ...request }: ImportRequest): Promise<Started> {
    const requestDigest = await this.runtime.pacer.call(instance, () => digestOf(request, instance));
    const repeat = await this.#findRepeat(request, requestDigest);
    if (repeat) return repeat;
    const loaded = await this.#load(request.source);
    await this.messages.refile(loaded.definition);
    const { ports, pacer } = this.runtime;
    const consumed = await consumedBefore(ports.store, loaded.definition, readInstance(instance), (compute) =>
      pacer.call(loaded.definition, compute),
    );
    return this.#create(request, requestDigest, loaded, (fixed, turn) =>
      importInstance(loaded.definition, { instance, handler: request.handler, consumed, ...fixed }, turn),
    );
  }

  /** What a new run of this name would get, for a run that is to move to it. */
  async targetOf(name: string): ReturnType<TargetOf> {
    const { registry } = this.runtime;
    const { definition, digest } = await this.#load({ name });
    this.#requireStorable(definition);
    const pinned = await this.#pin(definition);
    const all = [{ kind: "workflow", name, digest } as const, ...pinned.pins];
    const trusted = await registry.trustedAmong(all);
    await this.messages.refile(definition);
    return { definition, digest, trusted, isByOperator: await registry.areByOperator(all), ...pinned };
  }

  /** Comes first, because the name may by now point at a definition that would refuse the request. */
  async #findRepeat(
    { id, key }: Pick<StartRequest, "id" | "key">,
    requestDigest: string,
  ): Promise<Started | undefined> {
    const { store } = this.runtime.ports;
    const stored = key === undefined ? await store.run(id ?? "") : await store.runByKey(startKeyOf(key));
    return stored && repeatOf(stored.record, requestDigest);
  }

  async #load(source: DefinitionSource): Promise<LoadedDefinition<Definition>> {
    const { definitions } = this.runtime;
    const loaded = await ("name" in source ? definitions.byName(this.type, source.name) : this.#save(source.document));
    if ("name" in source)
      refuseOutdated(
        `The workflow ${JSON.stringify(source.name)}`,
        await definitions.errorsIn(loaded.digest, validating),
      );
    await this.messages.announce(loaded.definition);
    return loaded;
  }

  #save(document: string): Promise<LoadedDefinition<Definition>> {
    const { definitions, pacer } = this.runtime;
    if (this.#valid.get(document)) return definitions.save(this.type, document);
    return this.#saving.share(document, async () => {
      const { definition, diagnostics } = await pacer.read(document, validating(document));
      refuseErrors(diagnostics);
      const loaded = await definitions.save(this.type, document, undefined, definition ?? undefined);
      this.#valid.set(document, true);
      return loaded;
    });
  }

  /** A name that is not registered yet could be given any payee after an approval, so it stops the start. */
  async #pin(definition: Definition): Promise<Pick<Pinned, "pins" | "workflows">> {
    const { definitions, pacer } = this.runtime;
    const { pins, workflows, sensitiveParameters, missing } = await pinAll(this.runtime, definition);
    refuseMissing(missing);
    for (const { kind, name, digest } of pins) {
      const errors = await definitions.errorsIn(digest, kind === "workflow" ? validating : loadingFlow);
      refuseOutdated(`The ${wordFor(kind)} ${JSON.stringify(name)}`, errors);
    }
    if (pins.length > 0)
      refuseErrors(await pacer.call(definition, () => validateSecrets(definition, sensitiveParameters)));
    for (const [name, inner] of workflows) {
      refuseOutdated(
        `The workflow ${JSON.stringify(name)}`,
        await pacer.call(inner, () => validateSecrets(inner, sensitiveParameters)),
      );
      this.#requireStorable(inner);
      await this.messages.announce(inner);
    }
    return { pins, workflows };
  }

  #requireStorable(definition: Definition): void {
    if (!this.#storable.has(definition)) requireStorable(this.runtime.ports, () => namesIn(definition));
    this.#storable.add(definition);
  }

  async #fix(
    source: DefinitionSource,
    { definition, digest }: LoadedDefinition<Definition>,
    caller: Caller,
  ): Promise<Fixed> {
    this.#requireStorable(definition);
    const { pins } = await this.#pin(definition);
    const name = "name" in source ? source.name : undefined;
    const own = name === undefined ? [] : [{ kind: "workflow", name, digest } as const];
    const trusted = await this.runtime.registry.trustedAmong([...own, ...pins]);
    return { pins, standing: standingAtStart(definition, name, trusted, caller) };
  }

  async #create(
    { source, id, key, startKey = key === undefined ? undefined : startKeyOf(key), caller }: NewWorkflow,
    requestDigest: string,
    definition: LoadedDefinition<Definition>,
    decide: (fixed: Fixed, turn: WorkflowTurn) => WorkflowDecision,
  ): Promise<Started> {
    const fixed = await this.#fix(source, definition, caller);
    const messagePosition = await messagePositionFor(this.runtime.ports.store, definition.definition);
    const run = { id, name: definition.definition.id, startKey, requestDigest, definition };
    const creation = await this.runtime.runs.create(
      this.type,
      run,
      (turn) =>
        this.runtime.pacer.call(definition.definition, () => storedForm(decide(fixed, { messagePosition, ...turn }))),
      caller,
    );
    return creation.created ? { runId: id, created: true } : repeatOf(creation.existing, requestDigest);
  }
}

function validating(text: string): Pausable<ValidatedText> {
  return validatingWorkflowText(text, { durable: true });
}

function namesIn({ nodes }: Definition): Names {
  const offers = withCompensations(nodes).flatMap((node) => (node.type === "action" ? (node.actionType ?? []) : []));
  return { offers, others: nodes.map(({ id }) => id) };
}

function startKeyOf(key: string): string {
  return `workflow:${key}`;
}

function digestOf({ source, id, key, handler }: Omit<StartRequest, "context">, input: JsonObject): string {
  return sha256(JSON.stringify([source, id, key, handler, writeCanonicalJson(input)]));
}

function repeatOf(existing: RunRecord, requestDigest: string): Started {
  if (existing.requestDigest === requestDigest) return { runId: existing.id, created: false };
  const message = `Run ${existing.id} has this key or id already, and was started with other input`;
  throw new Refusal("conflict", "START_CONFLICT", message);
}

function refuseMissing(missing: Pinned["missing"]): void {
  const [first] = missing;
  if (!first) return;
  const what = wordFor(first.kind);
  const names = missing.filter(({ kind }) => kind === first.kind).map(({ name }) => JSON.stringify(name));
  const message = `No ${what} is registered as ${names.join(" or ")}. A run fixes its ${what}s when it starts, so register them first`;
  throw new Refusal("not-found", "DEFINITION_NOT_FOUND", message);
}

function wordFor(kind: Pin["kind"]): string {
  return kind === "workflow" ? "workflow" : "TxFlow";
}

function refuseErrors(diagnostics: readonly Diagnostic[], lead = "The workflow is not valid"): void {
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) throw new Refusal("invalid", "WORKFLOW_INVALID", `${lead}: ${error.message}`, diagnostics);
}

function refuseOutdated(what: string, errors: readonly Diagnostic[]): void {
  refuseErrors(errors, `${what} must be corrected and registered again before a new run can use it`);
}
