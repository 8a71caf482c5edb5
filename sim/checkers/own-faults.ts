import { INJECTED } from "../world/planted-values.js";
import type { Checker } from "./checker.js";

/** No promise of its own, but a sign of a bug: Sideflow met an error that the simulator had not caused. */
export const ownFaults: Checker = (demand) => (fact) => {
  if (fact.kind === "log" && fact.level !== "info") {
    demand(String(fact.fields?.error).includes(INJECTED), () => `${fact.message}: ${fact.fields?.error}`);
  } else if (fact.kind === "event") {
    const { runId, details } = fact.event;
    const message = String(details?.get("reason") ?? details?.get("message"));
    const isInternal =
      details?.get("code") === "TXFLOW_ENGINE_FAILURE" || /Internal fault|Broken inv|witness/.test(message);
    demand(!isInternal, () => `${runId} failed: ${message}`);
    // Every crash here comes from outside.
    demand(details?.get("code") !== "STEP_KILLS_SIDECAR", () => `${runId} was blamed for crashes: ${message}`);
  }
};
