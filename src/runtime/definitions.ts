import { LRUCache } from "lru-cache";
import type { Diagnostic } from "../core/diagnostic.js";
import { sha256 } from "../core/digest.js";
import { invariant, Refusal } from "../core/errors.js";
import type { Pausable } from "../core/pausable.js";
import type { Naming } from "../core/ports/definition-store.js";
import type { Store } from "../core/ports/store.js";
import type { RunKind } from "../core/run.js";
import { Underway } from "../core/underway.js";
import type { Pacer } from "./pacer.js";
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

export type Reader<Definition> = Pick<RunType<Definition>, "kind" | "readDefinition">;

/** Characters of definition text whose parsed form is kept in memory. */
const CACHED_CHARACTERS = 16_000_000;

export function digestOfDefinition(kind: RunKind, text: string): string {
  return sha256(`${kind}\n${text}`);
}

/** Definitions, stored by content. A name points at the latest; a run keeps the digest that it started with. */
export class Definitions {
  /** Holds stored definitions only, so a hit also means that there is nothing to save. */
  readonly #parsed = new LRUCache<string, LoadedDefinition<unknown>>({ maxSize: CACHED_CHARACTERS });
  readonly #errors = new LRUCache<string, readonly Diagnostic[]>({
    maxSize: 10_000,
    sizeCalculation: (errors) => 1 + errors.length,
  });
  readonly #saving = new Underway<unknown>();
  readonly #reading = new Underway<LoadedDefinition<unknown>>();
  readonly #checking = new Underway<readonly Diagnostic[]>();

  constructor(
    private readonly store: Store,
    private readonly pacer: Pacer,
  ) {}

  /**
   * Stores `text`, which must be readable, and with `naming` makes it that name's latest. A caller that has just read it
   * and found no error passes what it got as `valid`, which spares reading it again.
   */
  async save<Definition>(
    type: Reader<Definition>,
    text: string,
    naming?: Naming,
    valid?: Definition,
  ): Promise<LoadedDefinition<Definition>> {
    const digest = digestOfDefinition(type.kind, text);
    const { store } = this;
    if (naming) await store.saveDefinition({ digest, text }, naming);
    else if (!this.#parsed.has(digest)) await this.#saving.share(digest, () => store.saveDefinition({ digest, text }));
    if (valid !== undefined && !this.#parsed.has(digest)) {
      this.#parsed.set(digest, { digest, definition: valid }, { size: text.length });
      this.#errors.set(digest, []);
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
    const loaded = this.#parsed.get(digest) ?? (await this.#reading.share(digest, () => this.#read(type, digest)));
    return loaded as LoadedDefinition<Definition>;
  }

  /** An earlier release may have registered what is now refused, such as a misspelt guard. No new run may use that. */
  async errorsIn(digest: string, check: (text: string) => Pausable<Checked>): Promise<readonly Diagnostic[]> {
    return this.#errors.get(digest) ?? this.#checking.share(digest, () => this.#check(digest, check));
  }

  /** For when the store may have lost some. Whatever others remember of a parsed definition goes with it. */
  forgetAll(): void {
    this.#parsed.clear();
  }

  async text(digest: string): Promise<string> {
    const stored = await this.store.definition(digest);
    invariant(stored, `definition ${digest} is not stored`);
    return stored.text;
  }

  async #read(type: Reader<unknown>, digest: string): Promise<LoadedDefinition<unknown>> {
    const text = await this.text(digest);
    const loaded = { digest, definition: await this.pacer.read(text, type.readDefinition(text)) };
    this.#parsed.set(digest, loaded, { size: text.length });
    return loaded;
  }

  async #check(digest: string, check: (text: string) => Pausable<Checked>): Promise<readonly Diagnostic[]> {
    const text = await this.text(digest);
    const { diagnostics } = await this.pacer.read(text, check(text));
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    this.#errors.set(digest, errors);
    return errors;
  }
}
