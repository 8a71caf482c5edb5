/** Gathers what a build needs from hosts: sensitive values that a restart has lost, and descriptions of references. */

import type { Resource } from "../../core/chain/values.js";
import { sha256 } from "../../core/digest.js";
import { type Call, type ResolveAnswer, resourceOffer } from "../../core/ports/hosts.js";
import type { Effect } from "../../core/run.js";
import { bindStep } from "../../txflow/compile/compile.js";
import type { PlannedStep } from "../../txflow/compile/plan.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { BuildEffect } from "../../txflow/execution/effects.js";
import { failure, uncertainty } from "../../txflow/execution/errors.js";
import type { SecretBinding } from "../../txflow/execution/execution.js";
import type { BuildOutcome } from "../../txflow/execution/input.js";
import { membersOf, mereSigners } from "../../txflow/execution/signers.js";
import { typedSecret } from "../../txflow/start/secrets.js";
import { childIdOf } from "../../workflow/durable/children.js";
import type { State } from "../../workflow/durable/contract.js";
import type { Job } from "../run-type.js";
import type { Context, ExecutionJob } from "./context.js";

export interface Ingredients {
  readonly kind: "gathered";
  readonly planned: PlannedStep;
  /** It lacks the signers that could not be described just now. */
  readonly resources: ReadonlyMap<string, Resource>;
  /** Those that sign for a multisig wallet. The builder is not told of their keys, so that those sign for nothing else. */
  readonly members: ReadonlyMap<string, Resource>;
  readonly sensitiveValues: readonly string[];
}

type BuildJob = ExecutionJob<BuildEffect>;
type Asker = Call & Pick<Job<unknown, unknown, Effect>, "askHost">;
type SecretAnswer =
  | ResolveAnswer
  | { readonly kind: "needsHost"; readonly ref: string }
  | { readonly kind: "apart"; readonly message: string };

export async function gather(context: Context, job: BuildJob): Promise<Ingredients | BuildOutcome> {
  const { definition, state } = job.run;
  const { id, bindings, secrets, planRow } = state.request;
  const values = new Map(bindings.map(({ name, value }) => [name, value]));
  const sensitiveValues: string[] = [];
  for (const secret of secrets) {
    const text = await reveal(context, job, secret);
    if (typeof text !== "string") return text;
    sensitiveValues.push(text);
    values.set(secret.name, typedSecret(text, definition.parameters.get(secret.name)?.type));
  }
  const { index } = job.effect.step;
  const stored = planRow === undefined ? undefined : await context.bodies.row(id, planRow, "plan");
  const planned = stored?.steps[index] ?? bindStep(definition as Flow, index, values);
  const described = await describeAll(context, job, planned);
  return "kind" in described ? described : { kind: "gathered", planned, sensitiveValues, ...described };
}

async function describeAll(
  context: Context,
  job: BuildJob,
  planned: PlannedStep,
): Promise<Pick<Ingredients, "resources" | "members"> | BuildOutcome> {
  const { wallets } = context;
  const signers = mereSigners(planned.transaction);
  // A build that has come back for one of its signers has found that it needs them all.
  const dispensable = signers.some((ref) => ref === job.effect.needsRef) ? [] : signers;
  const resources = new Map<string, Resource>();
  for (const [index, ref] of planned.resources.entries()) {
    if (dispensable.includes(ref)) continue;
    const offer = resourceOffer(ref);
    const answer =
      wallets.canDescribe(ref) &&
      (await job.askHost(offer, () => wallets.describe(ref, callFor(job, `describe-${index}`))));
    if (!answer) return { kind: "needsHost", ref };
    if (answer.kind === "unavailable") return { kind: "unavailable" };
    if (answer.kind === "described") resources.set(ref, answer.resource);
    else {
      const reason = context.secrets.quoter(job.run.state)(answer.reason);
      return { kind: "failed", error: failure("RESOURCE", `The host refused to describe ${ref}: ${reason}`) };
    }
  }
  for (const [ref, resource] of await describeThoseAtHand(context, job, dispensable)) resources.set(ref, resource);
  const members = membersOf(planned.transaction, resources).filter(({ ref }) => !planned.resources.includes(ref));
  const memberRefs = members.map(({ ref }) => ref);
  return { resources, members: await describeThoseAtHand(context, job, memberRefs) };
}

async function describeThoseAtHand(
  { wallets }: Context,
  job: BuildJob,
  refs: readonly string[],
): Promise<Map<string, Resource>> {
  const described = new Map<string, Resource>();
  for (const ref of refs.filter((each) => wallets.canDescribe(each))) {
    const call = callFor(job, `describe-${sha256(ref).slice(0, 16)}`);
    const resource = await job.askHost(resourceOffer(ref), () => wallets.describeIfAtHand(ref, call));
    if (resource) described.set(ref, resource);
  }
  return described;
}

/**
 * A secret never passes between sidecars, so the job goes to the one that has its host. `cameFor` is a secret for which it
 * has done that already. It cannot go to two sidecars.
 */
export async function askForSecret(
  {
    runtime: {
      ports: { hosts },
    },
  }: Context,
  job: Asker,
  { ref, question, cameFor = ref }: { ref: string; question: string; cameFor?: string },
): Promise<SecretAnswer> {
  const offer = resourceOffer(ref);
  const isHere = hosts.capacity(offer) > 0;
  if (!isHere && cameFor !== ref && hosts.isOffered(offer))
    return {
      kind: "apart",
      message: `The hosts that offer ${cameFor} and ${ref} are attached to different sidecars. Attach both to one`,
    };
  const answer = isHere && (await job.askHost(offer, () => hosts.resolve("secret", ref, callFor(job, question))));
  return answer || { kind: "needsHost", ref };
}

async function reveal(context: Context, job: BuildJob, secret: SecretBinding): Promise<string | BuildOutcome> {
  const { secrets } = context;
  const { name, digest, ref } = secret;
  const known = secrets.recall(digest);
  if (known !== undefined) return known;
  const written = job.run.definition.parameters.get(name)?.default;
  if (written !== undefined && secrets.remember(written) === digest) return String(written);
  if (ref === undefined) return askParent(context, job, secret);
  const cameFor = job.run.state.request.secrets.find((other) => other.ref === job.effect.needsRef)?.ref;
  const answer = await askForSecret(context, job, { ref, question: `secret-${digest}`, cameFor });
  if (answer.kind === "needsHost") return answer;
  if (answer.kind === "apart") return { kind: "failed", error: failure("RESOURCE", answer.message) };
  if (answer.kind === "unavailable") return { kind: "unavailable" };
  if (answer.kind === "resolved" && secrets.remember(answer.value) === digest) return answer.value;
  const problem = answer.kind === "resolved" ? "is not the one that the execution started with" : "was refused";
  return { kind: "failed", error: uncertainty(`The value of ${name}, asked of the host as ${ref}, ${problem}`) };
}

/** A workflow that the first store format holds gave its child the values themselves, and still has them. */
async function askParent(
  { secrets, runtime }: Context,
  job: BuildJob,
  { name, digest }: SecretBinding,
): Promise<string | BuildOutcome> {
  const { id, parentId = "" } = job.run.record;
  const { children } = await runtime.runs.read(undefined, parentId, ({ state }) => state as State);
  const value = children.find((child) => childIdOf(parentId, child) === id)?.bindings.get(name);
  if (value !== undefined && secrets.remember(value) === digest) return String(value);
  const message = `The value of ${name} was lost in a restart, and run ${parentId} no longer has it`;
  return { kind: "failed", error: failure("RESOURCE", message) };
}

/** Each question has an id of its own, so that a late answer to one cannot be taken for the answer to the next. */
export function callFor({ id, signal, traceparent }: Call, question: string): Call {
  return { id: `${id}/${question}`, signal, traceparent };
}
