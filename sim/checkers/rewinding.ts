import type { Fact } from "../world/facts.js";
import type { Onlooker } from "../world/world.js";

/** What happens outside the store. A host keeps a result until it is taken, so it may give it to the restored store. */
const LASTING = ["chain", "body", "fault", "result"];

/**
 * Lets checkers that know nothing of restores judge a restored store as strictly as any other. At a restore they begin
 * again, and are shown what happened up to the copy, and then only what the chain and the hosts have seen since.
 */
export function rewinding(newCheckers: () => Onlooker[]): Onlooker {
  let checkers = newCheckers();
  let log: (readonly [Fact, number])[] = [];

  function rewind({ name, forgotten }: Fact<"restore">): void {
    const copiedAt = log.findIndex(([fact]) => fact.kind === "copy" && fact.name === name);
    log = log
      .filter(([{ kind }], at) => at <= copiedAt || LASTING.includes(kind))
      // To the restored store, a body that it has forgotten is a stranger's.
      .map(([fact, atMs]) => [
        fact.kind === "body" && forgotten.includes(fact.hash) ? { ...fact, step: undefined } : fact,
        atMs,
      ]);
    checkers = newCheckers();
    for (const [fact, atMs] of log) for (const checker of checkers) checker(fact, atMs);
  }

  return (fact, nowMs) => {
    if (fact.kind === "restore") rewind(fact);
    log.push([fact, nowMs]);
    for (const checker of checkers) checker(fact, nowMs);
  };
}
