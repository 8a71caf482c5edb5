/** Asks hosts for the sensitive values of a workflow's child, which the workflow knows only by reference. */
import { Refusal } from "../../core/errors.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Call, Hosts } from "../../core/ports/hosts.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { ChildAnswer } from "../../workflow/durable/contract.js";
import type { ChildRequest } from "../workflow/children.js";
import { resourceOffer } from "./context.js";
import { typedSecret } from "./secrets.js";

type Revealed =
  | { readonly kind: "revealed"; readonly bindings: JsonObject }
  | Extract<ChildAnswer, { kind: "needsHost" | "refused" }>;

/** Gives the request's bindings with the sensitive values among them. Those must not be stored. */
export async function revealBindings(
  hosts: Hosts,
  { parameters }: Flow,
  request: Pick<ChildRequest, "bindings" | "secretRefs" | "needsRef">,
  { id, signal, traceparent }: Call,
): Promise<Revealed> {
  const bindings = new Map(request.bindings);
  for (const [index, [name, ref]] of [...(request.secretRefs ?? [])].entries()) {
    if (hosts.capacity(resourceOffer(ref)) === 0) return goTo(hosts, ref, request.needsRef);
    const answer = await hosts.resolve("secret", ref, { id: `${id}/secret-${index}`, signal, traceparent });
    const subject = `The value of ${name}, asked of the host as ${ref},`;
    if (answer.kind === "unavailable")
      throw new Refusal("unavailable", "SECRET_UNAVAILABLE", `${subject} is unavailable`);
    // The host's reason is left out, because it may quote the value.
    if (answer.kind !== "resolved") return { kind: "refused", message: `${subject} was refused` };
    bindings.set(name, typedSecret(answer.value, parameters.get(name)?.type));
  }
  return { kind: "revealed", bindings };
}

/** A secret never passes between sidecars, so the start goes to the one that has its host. It cannot go to two. */
function goTo(hosts: Hosts, ref: string, cameFor = ref): Revealed {
  if (cameFor === ref || !hosts.isOffered(resourceOffer(ref))) return { kind: "needsHost", ref };
  const message = `The hosts that offer ${cameFor} and ${ref} are attached to different sidecars. Attach both to one`;
  return { kind: "refused", message };
}
