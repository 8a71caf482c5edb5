import { type Finding, stepPath } from "./findings.js";
import type { Step } from "./flow.js";
import { show } from "./show.js";

/** Steps may only name earlier ones, which also rules out cycles. */
export function checkGraph(steps: readonly Step[]): Finding[] {
  const findings: Finding[] = [];
  const fail = (message: string, ...at: Parameters<typeof stepPath>): void => {
    findings.push({ code: "TXFLOW_GRAPH_INVALID", path: ["spec", "steps"], at: stepPath(...at), message });
  };
  const all = new Set(steps.map(({ id }) => id));
  const earlier = new Set<string>();
  steps.forEach(({ id, needs, fundingFrom }, index) => {
    if (earlier.has(id)) fail(`The step id ${show(id)} is used twice`, index, "id");
    // A target that both lists name, as a legacy dependency does, is one mistake.
    const reported = new Set<string>();
    for (const [field, targets] of Object.entries({ needs, funding_from: fundingFrom })) {
      const named = new Set<string>();
      targets.forEach((target, position) => {
        const fault = named.has(target) ? "twice" : whyNotEarlier(target, id, earlier, all);
        named.add(target);
        if (!fault || reported.has(target)) return;
        reported.add(target);
        fail(`Step ${show(id)} depends on ${show(target)} ${fault}`, index, field, position);
      });
    }
    earlier.add(id);
  });
  return findings;
}

function whyNotEarlier(target: string, own: string, earlier: Set<string>, all: Set<string>): string | undefined {
  if (earlier.has(target)) return undefined;
  if (target === own) return "(itself)";
  return all.has(target) ? "(a later step); steps run in written order" : "(no such step)";
}
