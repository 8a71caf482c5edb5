import { createHash } from "node:crypto";
import type { Fact } from "./world/facts.js";
import { START_MS } from "./world/scheduler.js";
import type { Onlooker } from "./world/world.js";

/** Writes each fact as a line: the true time in seconds, its kind, and what a reader needs of it. */
export function tracer(write: (line: string) => void): Onlooker {
  return (fact, nowMs) => {
    const seconds = ((nowMs - START_MS) / 1_000).toFixed(3).padStart(8);
    write(`${seconds} ${fact.kind.padEnd(9)} ${wordsOf(fact).replace(/\b([0-9a-f]{8})[0-9a-f]{56}\b/g, "$1")}`);
  };
}

/** Hashes every field of every fact. */
export function traceHasher(): { readonly onlooker: Onlooker; digest(): string } {
  const hash = createHash("sha256");
  return { onlooker: (fact, nowMs) => void hash.update(nowMs + textOf(fact)), digest: () => hash.digest("hex") };
}

function wordsOf(fact: Fact): string {
  switch (fact.kind) {
    case "viewed": {
      const waits = fact.waits.map(({ kind, description }) => `; ${kind}: ${description}`);
      const attempts = fact.result?.attempts.map(
        (attempt) => `; ${attempt.stepId} ${attempt.transactionHash} ${attempt.state} ${attempt.settlement ?? "live"}`,
      );
      return `${fact.sidecar} ${fact.record.id} ${fact.record.state}${waits.join("")}${attempts?.join("") ?? ""}`;
    }
    case "event": {
      const { runId, sequence, type, nodeId, stepId, transactionHash, details } = fact.event;
      return words([fact.consumer, runId, sequence, type, nodeId, stepId, transactionHash, details]);
    }
    case "callback": {
      const { id, request } = fact.callback;
      const expiry =
        request.case === "sign" ? `${request.value.txHash} until slot ${request.value.validToSlot}` : undefined;
      return words([fact.sidecar, fact.host, id, request.case, expiry]);
    }
    case "chain": {
      const standing = fact.transactions.map(({ hash, height }) => `${hash}@${height}`);
      return words([`height ${fact.tip.height} slot ${fact.tip.slot}`, ...standing]);
    }
    case "body":
      return words([fact.hash, fact.step?.runId ?? "a rival's", fact.step?.stepId, "spends", ...fact.inputs]);
    case "sending":
    case "sent":
      return words([
        fact.fromRef,
        fact.item.id,
        fact.item.amounts,
        ...(fact.kind === "sent" ? [fact.runId, fact.code] : []),
      ]);
    case "payment":
      return words([fact.runId, fact.receipt.id, fact.receipt.state, fact.receipt.proof?.txHash, fact.problem?.code]);
    case "deleted":
      return fact.view.record.id;
    case "asked":
      return `${fact.name} ${fact.id}`;
    case "end":
      return "";
    default:
      return words(Object.values(fact).slice(1));
  }
}

function words(values: readonly unknown[]): string {
  return values.flatMap((value) => (typeof value === "object" ? textOf(value) : (value ?? []))).join(" ");
}

function textOf(value: unknown): string {
  return JSON.stringify(value, (_, member) => {
    if (member instanceof Map) return Object.fromEntries(member);
    return typeof member === "bigint" ? String(member) : member;
  });
}
