import { INJECTED } from "../world/planted-values.js";
import type { Checker } from "./checker.js";

const AFTER_RESTORE = /^(The chain has marked transactions|An operator has released)/;
/** The fewest deaths after which a step is set aside. */
const FEWEST_DEATHS = 5;

/** No promise of its own, but a sign of a bug: Sideflow met an error that the simulator had not caused. */
export const ownFaults: Checker = (demand) => {
  let isRestored = false;
  let hasLeapt = false;
  let canAdopt = true;
  let crashes = 0;
  let hasForgery = false;
  return (fact) => {
    if (fact.kind === "rules") {
      canAdopt = fact.canAdopt;
    } else if (fact.kind === "fault") {
      if (fact.fault.startsWith("crash")) crashes++;
      hasForgery ||= fact.fault === "keyholder signs something else";
    } else if (fact.kind === "lateStart") {
      // It cannot tell the steps that calls have just begun from those that a dead sidecar left.
      crashes++;
    } else if (fact.kind === "leap") {
      hasLeapt = true;
    } else if (fact.kind === "restore") {
      isRestored = true;
    } else if (fact.kind === "log" && fact.level !== "info") {
      const isCaused =
        String(fact.fields?.error).includes(INJECTED) ||
        (isRestored && AFTER_RESTORE.test(fact.message)) ||
        // To a sidecar that had not read the last blocks before a leap, the chain has stood still for hours.
        (hasLeapt && fact.message === "The backend gives no new block") ||
        (!canAdopt && fact.message.startsWith("The backend gives no history"));
      demand(isCaused, () => `${fact.message}: ${fact.fields?.error}`);
    } else if (fact.kind === "event") {
      const { runId, details } = fact.event;
      const message = String(details?.get("reason") ?? details?.get("message"));
      const isInternal =
        details?.get("code") === "TXFLOW_ENGINE_FAILURE" ||
        /Internal fault|Broken inv/.test(message) ||
        (message.includes("witness") && !(hasForgery && message.includes("gave a bad witness")));
      demand(!isInternal, () => `${runId} failed: ${message}`);
      // Every crash here comes from outside, but enough of them in one step look just like that step's doing.
      const isBlamed = details?.get("code") === "STEP_KILLS_SIDECAR";
      demand(!isBlamed || crashes >= FEWEST_DEATHS, () => `${runId} was blamed for crashes: ${message}`);
    }
  };
};
