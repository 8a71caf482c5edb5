/** Fixes the TxFlows that a run can reach, so that registering a name again cannot change what was approved. */
import type { Flow } from "../../txflow/document/flow.js";
import type { Definition } from "../../workflow/definition/definition.js";
import type { Pin } from "../../workflow/durable/contract.js";
import type { SensitiveParameters } from "../../workflow/validation/secrets.js";
import type { Runtime } from "../runtime.js";

export interface Pinned {
  readonly pins: readonly Pin[];
  readonly sensitiveParameters: SensitiveParameters;
  /** The names under which nothing is registered. */
  readonly missing: readonly string[];
}

export async function pinFlows({ definitions, runs, ports }: Runtime, definition: Definition): Promise<Pinned> {
  const pins: Pin[] = [];
  const missing: string[] = [];
  const sensitiveParameters = new Map<string, Set<string>>();
  for (const name of definition.flowNames) {
    const digest = await ports.store.latestDigest("execution", name);
    if (digest === undefined) {
      missing.push(name);
      continue;
    }
    const { parameters } = (await definitions.byDigest(runs.typeOf("execution"), digest)).definition as Flow;
    pins.push({ kind: "execution", name, digest });
    sensitiveParameters.set(
      name,
      new Set([...parameters.keys()].filter((parameter) => parameters.get(parameter)?.sensitive)),
    );
  }
  return { pins, sensitiveParameters, missing };
}
