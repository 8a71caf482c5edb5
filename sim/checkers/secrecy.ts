import { SECRET } from "../world/planted-values.js";
import type { Checker } from "./checker.js";

const FORMS = [SECRET, SECRET.toLowerCase(), Buffer.from(SECRET).toString("hex")];

/** The sensitive value is in no log, event, result, wait or summary, and in no stored row. */
export const secrecy: Checker = (demand) => {
  function check(value: unknown, where: string): void {
    demand(!hasSecret(value), () => `${where} has the sensitive value`);
  }

  return (fact) => {
    if (fact.kind === "log") check(fact, "the log");
    else if (fact.kind === "event") check(fact.event.details, `a ${fact.event.type} event`);
    else if (fact.kind === "viewed") check([fact.waits, fact.result?.error], `run ${fact.record.id}`);
    else if (fact.kind === "callback" && fact.callback.request.case === "sign") {
      check(fact.callback.request.value.summary, "a summary for a signer");
    } else if (fact.kind === "end") {
      for (const [runId, { result }] of fact.views) check(result, `the result of ${runId}`);
      demand(fact.leaks.length === 0, () => `the store has the sensitive value in ${fact.leaks.join(" and ")}`);
    }
  };
};

function hasSecret(value: unknown): boolean {
  if (typeof value === "string") return FORMS.some((form) => value.includes(form));
  if (typeof value !== "object" || value === null) return false;
  return (value instanceof Map ? [...value] : Object.values(value)).some(hasSecret);
}
