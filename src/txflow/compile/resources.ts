/** Finds the resource references of a bound transaction, and judges them by the policy and the catalog. */
import type { Path } from "../../core/json/document.js";
import type { JsonObject } from "../../core/json/value.js";
import type { Finding } from "../document/findings.js";
import { show } from "../document/show.js";
import { normalizeReference, REFERENCE_RULE } from "../transaction/references.js";
import type { BoundTransaction } from "./expressions.js";
import { membersOf } from "./members.js";
import type { Capability, Catalog, CatalogEntry } from "./policy.js";

interface ResourceUse {
  /** From inside the transaction. */
  readonly path: Path;
  readonly written: string;
  /** In normal form. Absent if the reference is malformed. */
  readonly ref: string | undefined;
}

export function resourceUses(transaction: JsonObject): ResourceUse[] {
  return membersOf(transaction, (key) => key === "ref" || key.endsWith("_ref")).flatMap(({ path, value }) =>
    typeof value === "string" ? [{ path, written: value, ref: normalizeReference(value) }] : [],
  );
}

function capabilityFor(ref: string, path: Path): Capability {
  if (ref.startsWith("script://")) return "SCRIPT";
  if (ref.startsWith("policy://")) return "MINT";
  return path.at(-1) === "ref" ? "SIGN" : "SPEND";
}

/** `account://shop` covers itself and `account://shop/till`, but neither `account://shopper` nor `account://shop/../bank`. */
function isUnder(prefix: string, ref: string): boolean {
  if (ref === prefix) return true;
  const folder = prefix.endsWith("/") ? prefix : `${prefix}/`;
  return ref.startsWith(folder) && !ref.slice(folder.length).split("/").includes("..");
}

/**
 * Judges the references of one flow, and gathers the identities that it spends from. A name without a scheme is judged
 * like any other: it reaches a host all the same, and must not be a way around the operator's lists.
 */
export class ResourceCheck {
  readonly #entries: ReadonlyMap<string | undefined, CatalogEntry> | undefined;
  readonly #identities = new Set<string>();

  constructor(
    private readonly network: string | undefined,
    private readonly allowedPrefixes: readonly string[],
    catalog: Catalog | undefined,
  ) {
    this.#entries = catalog && new Map(catalog.map((entry) => [normalizeReference(entry.ref), entry]));
  }

  get spendingIdentities(): string[] {
    return [...this.#identities].sort();
  }

  check(transaction: BoundTransaction): Finding[] {
    return resourceUses(transaction.value).flatMap((use) => {
      const name = transaction.mayQuote(use.path) ? show(use.ref ?? use.written) : "The reference";
      const path = [...transaction.path, ...use.path];
      return this.#breaches(use).map(([code, problem]) => ({ code, path, message: `${name} ${problem}` }));
    });
  }

  #breaches({ ref, path }: ResourceUse): [code: string, problem: string][] {
    if (ref === undefined) return [["TXFLOW_RESOURCE_REF_INVALID", REFERENCE_RULE]];
    if (this.allowedPrefixes.length > 0 && !this.allowedPrefixes.some((prefix) => isUnder(prefix, ref))) {
      return [
        [
          "TXFLOW_RESOURCE_UNAUTHORIZED",
          "does not start with a prefix that the policy allows. A prefix matches whole segments of a path",
        ],
      ];
    }
    if (!this.#entries) return [];
    const entry = this.#entries.get(ref);
    if (!entry) return [["TXFLOW_RESOURCE_MISSING", "is not in the catalog"]];
    const breaches: [string, string][] = [];
    if (entry.network !== undefined && this.network !== undefined && entry.network !== this.network) {
      breaches.push([
        "TXFLOW_RESOURCE_NETWORK",
        `belongs to ${entry.network}, but the flow is for ${show(this.network)}`,
      ]);
    }
    const capability = capabilityFor(ref, path);
    if (!entry.capabilities.includes(capability)) {
      breaches.push(["TXFLOW_RESOURCE_CAPABILITY", `lacks the capability ${capability} in the catalog`]);
    }
    if (capability === "SPEND" && entry.spendingIdentity !== undefined) this.#identities.add(entry.spendingIdentity);
    return breaches;
  }
}
