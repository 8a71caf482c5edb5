/** A workflow stores its inputs and shows them to every reader, so it passes a sensitive value only by reference. */
import type { Definition } from "../definition/definition.js";
import { withCompensations } from "../definition/read.js";
import { show } from "../definition/show.js";
import { atConfig, error, type Problem } from "./problem.js";

/** The names of each TxFlow's sensitive parameters, by the TxFlow's name. */
export type SensitiveParameters = ReadonlyMap<string, ReadonlySet<string>>;

/** Passes over an action whose TxFlow is not among `sensitiveParameters`. */
export function* secretProblems({ nodes }: Definition, sensitiveParameters: SensitiveParameters): Iterable<Problem> {
  for (const node of withCompensations(nodes)) {
    const { flow, secureBindingRefs } = node.settings;
    const sensitive = flow === null ? undefined : sensitiveParameters.get(flow);
    if (node.type !== "action" || !sensitive) continue;
    for (const { name } of node.inputs.filter(({ name }) => sensitive.has(name))) {
      const advice =
        `${show(name)} is a sensitive parameter of ${show(flow)}, and an input would be stored in the history. ` +
        `Remove the input, and pass a reference that a host resolves: sideflow.secureBindingRefs: { ${name}: "'secret://${name}'" }`;
      yield error("SIDEFLOW_SENSITIVE_INPUT", atConfig(node, "inputs", name), advice);
    }
    for (const name of secureBindingRefs?.keys() ?? []) {
      if (sensitive.has(name)) continue;
      const advice = `${show(name)} is not a sensitive parameter of ${show(flow)}; pass its value in inputs`;
      yield error("SIDEFLOW_STRAY_SECURE_BINDING_REF", atConfig(node, "sideflow", "secureBindingRefs", name), advice);
    }
  }
}
