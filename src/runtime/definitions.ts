import { LRUCache } from "lru-cache";
import type { Diagnostic } from "../core/diagnostic.js";
import { sha256 } from "../core/digest.js";
import { invariant, Refusal } from "../core/errors.js";
import type { Store } from "../core/ports/store.js";
import type { RunType } from "./run-type.js";

export interface LoadedDefinition<Definition> {
  readonly digest: string;
  readonly definition: Definition;
}

/** A registered definition, or one that comes with the request. */
export type DefinitionSource = { readonly name: string } | { readonly document: string };

/** Whatever comes with the diagnostics is absent if one of them is an error. */
export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
}

type Reader<Definition> = Pick<RunType<Definition>, "kind" | "readDefinition">;

/** Characters of definition text whose parsed form is kept in memory. */
const CACHED_CHARACTERS = 16_000_000;

/** Definitions, stored by content. A name points at the latest; a run keeps the digest that it started with. */
export class Definitions {
  /** Holds stored definitions only, so a hit also means that there is nothing to save. */
  readonly #parsed = new LRUCache<string, LoadedDefinition<unknown>>({ maxSize: CACHED_CHARACTERS });
  readonly #valid = new LRUCache<string, true>({ max: 10_000 });

  constructor(private readonly store: Store) {}

  /** Stores `text`, which must be readable, and with `name` makes it that name's latest. */
  async save<Definition>(type: Reader<Definition>, text: string, name?: string): Promise<LoadedDefinition<Definition>> {
    const digest = sha256(`${type.kind}\n${text}`);
    if (name !== undefined || !this.#parsed.has(digest)) {
      await this.store.saveDefinition({ digest, text }, name === undefined ? undefined : { kind: type.kind, name });
    }
    return this.byDigest(type, digest);
  }

  async byName<Definition>(type: Reader<Definition>, name: string): Promise<LoadedDefinition<Definition>> {
    const digest = await this.store.latestDigest(type.kind, name);
    if (digest === undefined) {
      const what = type.kind === "workflow" ? "workflow" : "TxFlow";
      throw new Refusal("not-found", "DEFINITION_NOT_FOUND", `No ${what} is registered as ${JSON.stringify(name)}`);
    }
    return this.byDigest(type, digest);
  }

  async byDigest<Definition>(type: Reader<Definition>, digest: string): Promise<LoadedDefinition<Definition>> {
    const cached = this.#parsed.get(digest);
    if (cached) return cached as LoadedDefinition<Definition>;
    const text = await this.text(digest);
    const loaded = { digest, definition: type.readDefinition(text) };
    this.#parsed.set(digest, loaded, { size: text.length });
    return loaded;
  }

  /** An earlier release may have registered what is now refused, such as a misspelt guard. No new run may use that. */
  async errorsIn(digest: string, check: (text: string) => Checked): Promise<readonly Diagnostic[]> {
    if (this.#valid.get(digest)) return [];
    const errors = check(await this.text(digest)).diagnostics.filter(({ severity }) => severity === "error");
    if (errors.length === 0) this.#valid.set(digest, true);
    return errors;
  }

  async text(digest: string): Promise<string> {
    const stored = await this.store.definition(digest);
    invariant(stored, `definition ${digest} is not stored`);
    return stored.text;
  }
}
