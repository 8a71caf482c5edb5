/** Fixes the definitions that a run can reach, so that registering a name again cannot change what was approved. */
import { groupBy } from "../../core/group-by.js";
import type { DefinitionName } from "../../core/ports/definition-store.js";
import type { Flow } from "../../txflow/document/flow.js";
import type { Definition } from "../../workflow/definition/definition.js";
import type { Pin } from "../../workflow/durable/contract.js";
import { namesRunBy } from "../../workflow/durable/reserved-names.js";
import { reachable } from "../../workflow/validation/graph.js";
import type { SensitiveParameters } from "../../workflow/validation/secrets.js";
import type { Runtime } from "../runtime.js";

export interface Pinned {
  readonly pins: readonly Pin[];
  /** By name, the sub-workflows at any depth. */
  readonly workflows: ReadonlyMap<string, Definition>;
  readonly sensitiveParameters: SensitiveParameters;
  /** The names under which nothing is registered. */
  readonly missing: readonly DefinitionName[];
}

export async function pinAll({ definitions, runs, ports }: Runtime, root: Definition): Promise<Pinned> {
  const pins: Pin[] = [];
  const missing: DefinitionName[] = [];
  const workflows = new Map<string, Definition>();
  const sensitiveParameters = new Map<string, Set<string>>();
  const wanted = new Map(namesRunBy(root).map(withKey));
  // Iterating over a map also visits what is added meanwhile, so it is its own queue.
  for (const { kind, name } of wanted.values()) {
    const digest = await ports.store.latestDigest(kind, name);
    if (digest === undefined) {
      missing.push({ kind, name });
      continue;
    }
    pins.push({ kind, name, digest });
    const { definition } = await definitions.byDigest(runs.typeOf(kind), digest);
    if (kind === "workflow") {
      workflows.set(name, definition as Definition);
      for (const [key, inner] of namesRunBy(definition as Definition).map(withKey)) wanted.set(key, inner);
    } else {
      const { parameters } = definition as Flow;
      sensitiveParameters.set(name, new Set([...parameters.keys()].filter((each) => parameters.get(each)?.sensitive)));
    }
  }
  return {
    pins: workflows.size > 0 ? markCompensating(pins, workflows) : pins,
    workflows,
    sensitiveParameters,
    missing,
  };
}

function withKey(name: DefinitionName): [string, DefinitionName] {
  return [`${name.kind}:${name.name}`, name];
}

function markCompensating(pins: readonly Pin[], workflows: ReadonlyMap<string, Definition>): Pin[] {
  const calls = [...workflows].flatMap(([caller, { workflowNames }]) =>
    Array.from(workflowNames, (name) => ({ caller, name })),
  );
  const callsTo = groupBy(calls, ({ name }) => name);
  const compensating = reachable(
    [...workflows.keys()].filter((name) => workflows.get(name)?.hasCompensation),
    (name) => callsTo.get(name)?.map(({ caller }) => caller) ?? [],
  );
  return pins.map((pin) =>
    pin.kind === "workflow" && compensating.has(pin.name) ? { ...pin, compensates: true } : pin,
  );
}
