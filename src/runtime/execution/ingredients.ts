/** Gathers what a build needs from hosts: sensitive values that a restart has lost, and descriptions of references. */
import type { Resource } from "../../core/chain/values.js";
import type { Call } from "../../core/ports/hosts.js";
import { bindStep } from "../../txflow/compile/compile.js";
import type { BindingValue, PlannedStep } from "../../txflow/compile/plan.js";
import type { ParameterType } from "../../txflow/document/flow.js";
import type { BuildEffect } from "../../txflow/execution/effects.js";
import { failure, uncertainty } from "../../txflow/execution/errors.js";
import type { SecretBinding } from "../../txflow/execution/execution.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import { type Context, type ExecutionJob, resourceOffer } from "./context.js";

export interface Ingredients {
  readonly kind: "gathered";
  readonly planned: PlannedStep;
  readonly resources: ReadonlyMap<string, Resource>;
  readonly sensitiveValues: readonly string[];
}

type BuildJob = ExecutionJob<BuildEffect>;

export async function gather(context: Context, job: BuildJob): Promise<Ingredients | BuildOutcome> {
  const { definition: flow, state } = job.run;
  const values = new Map(state.request.bindings.map(({ name, value }) => [name, value]));
  const sensitiveValues: string[] = [];
  for (const secret of state.request.secrets) {
    const text = await reveal(context, job, secret);
    if (typeof text !== "string") return text;
    sensitiveValues.push(text);
    values.set(secret.name, typed(text, flow.parameters.get(secret.name)?.type));
  }
  const planned = bindStep(flow, job.effect.step.index, values);
  const { hosts } = context.runtime.ports;
  const resources = new Map<string, Resource>();
  for (const [index, ref] of planned.resources.entries()) {
    const describe = () => hosts.describe(ref, callFor(job, `describe-${index}`));
    const answer = hosts.isOffered(resourceOffer(ref)) && (await job.askHost(resourceOffer(ref), describe));
    if (!answer) return { kind: "needsHost", ref };
    if (answer.kind === "unavailable") return { kind: "unavailable" };
    if (answer.kind === "described") resources.set(ref, answer.resource);
    else {
      const reason = context.secrets.quoter(state)(answer.reason);
      return { kind: "failed", error: failure("RESOURCE", `The host refused to describe ${ref}: ${reason}`) };
    }
  }
  return { kind: "gathered", planned, resources, sensitiveValues };
}

async function reveal(context: Context, job: BuildJob, secret: SecretBinding): Promise<string | BuildOutcome> {
  const { secrets, runtime } = context;
  const { name, digest, ref } = secret;
  const known = secrets.recall(digest);
  if (known !== undefined) return known;
  const written = job.run.definition.parameters.get(name)?.default;
  if (written !== undefined && secrets.remember(written) === digest) return String(written);
  if (ref === undefined) return askParent(context, job, secret);
  if (runtime.ports.hosts.capacity(resourceOffer(ref)) === 0) return goTo(context, job, ref);
  const resolve = () => runtime.ports.hosts.resolve("secret", ref, callFor(job, `secret-${digest}`));
  const answer = await job.askHost(resourceOffer(ref), resolve);
  if (!answer) return { kind: "needsHost", ref };
  if (answer.kind === "unavailable") return { kind: "unavailable" };
  if (answer.kind === "resolved" && secrets.remember(answer.value) === digest) return answer.value;
  const problem = answer.kind === "resolved" ? "is not the one that the execution started with" : "was refused";
  return { kind: "failed", error: uncertainty(`The value of ${name}, asked of the host as ${ref}, ${problem}`) };
}

/** A secret never passes between sidecars, so the build goes to the one that has its host. It cannot go to two. */
function goTo({ runtime: { ports } }: Context, { run, effect: { needsRef } }: BuildJob, ref: string): BuildOutcome {
  const cameForAnother =
    needsRef !== ref && run.state.request.secrets.some((secret) => needsRef && secret.ref === needsRef);
  if (!cameForAnother || !ports.hosts.isOffered(resourceOffer(ref))) return { kind: "needsHost", ref };
  const message = `The hosts that offer ${needsRef} and ${ref} are attached to different sidecars. Attach both to one`;
  return { kind: "failed", error: failure("RESOURCE", message) };
}

async function askParent({ secrets }: Context, job: BuildJob, secret: SecretBinding): Promise<string | BuildOutcome> {
  const { id, parentId = "" } = job.run.record;
  const value = (await secrets.findParentBindings?.(parentId, id))?.get(secret.name);
  if (value !== undefined && secrets.remember(value) === secret.digest) return String(value);
  const message = `The value of ${secret.name} was lost in a restart, and run ${parentId} no longer has it`;
  return { kind: "failed", error: failure("RESOURCE", message) };
}

function typed(text: string, type: ParameterType | undefined): BindingValue {
  if (type === "integer") return BigInt(text);
  return type === "boolean" ? text === "true" : text;
}

/** Each question has an id of its own, so that a late answer to one cannot be taken for the answer to the next. */
function callFor({ id, signal, traceparent }: BuildJob, question: string): Call {
  return { id: `${id}/${question}`, signal, traceparent };
}
