import type { Fact } from "./world/facts.js";
import { FAULTS } from "./world/faults.js";

type Section = "Runs" | "Faults" | "Calls" | "Events" | "Attention" | "Endings" | "Attempts" | "Restores";

/** Counts what happened in a batch. Every fault is listed, so that one that never strikes shows as 0. */
export class Coverage {
  readonly #sections = new Map<Section, Map<string, number>>([
    ["Runs", new Map()],
    ["Faults", new Map(FAULTS.map((fault) => [fault, 0]))],
  ]);

  count(section: Section, name: string): void {
    const counts = this.#sections.get(section) ?? new Map<string, number>();
    this.#sections.set(section, counts.set(name, (counts.get(name) ?? 0) + 1));
  }

  of(section: Section): ReadonlyMap<string, number> {
    return this.#sections.get(section) ?? new Map();
  }

  readonly onlooker = (fact: Fact): void => {
    if (fact.kind === "fault") this.count("Faults", fact.fault);
    else if (fact.kind === "fleet")
      this.count("Runs", fact.sidecars > 1 ? "with several sidecars" : "with one sidecar");
    else if (fact.kind === "releasing") this.count("Restores", "released by an operator");
    else if (fact.kind === "restore")
      this.count(
        "Restores",
        `${fact.isAnnounced ? "announced" : fact.isFailover ? "by a failover" : "unannounced"}, ${fact.forgotten.length > 0 ? "with" : "without"} forgotten bodies`,
      );
    else if (fact.kind === "answered") this.count("Calls", `${fact.name}: ${fact.reply}`);
    else if (fact.kind === "sent") this.count("Calls", `send a payment: ${fact.code ?? "accepted"}`);
    else if (fact.kind === "refused") this.count("Calls", `${fact.name}: ${fact.code}`);
    else if (fact.kind === "repeated") this.count("Calls", `${fact.name}, with an id used before: ${fact.reply}`);
    else if (fact.kind === "deleted") this.count("Endings", `${fact.view.record.kind} deleted by retention`);
    else if (fact.kind === "eventsGone") this.count("Calls", "read events: EVENTS_COMPACTED");
    else if (fact.kind === "event") {
      const { type, details } = fact.event;
      this.count("Events", type);
      if (type === "ATTENTION_NEEDED") this.count("Attention", String(details?.get("code")));
    } else if (fact.kind === "end") {
      for (const { record, result } of fact.views.values()) {
        this.count("Endings", `${record.parentId ? "child " : ""}${record.kind} ${record.state}`);
        for (const { attemptNumber, settlement } of result?.attempts ?? []) {
          this.count("Attempts", `${attemptNumber > 1 ? "rebuilt" : "first"}, ${settlement}`);
        }
      }
    }
  };

  toString(): string {
    const lines = [...this.#sections].flatMap(([section, counts]) => [
      section,
      ...[...counts]
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, count]) => `${String(count).padStart(10)}  ${name}`),
    ]);
    return lines.join("\n");
  }
}
