/** Reads and writes the names of definitions for the rules in `workflow/durable/reserved-names.ts`. */
import type { WalletRules } from "../core/chain/wallet.js";
import type { DefinitionName, DefinitionStore, NameEntry } from "../core/ports/definition-store.js";
import { CommitConflict } from "../core/ports/store.js";
import type { Caller } from "../core/run.js";
import type { Definition } from "../workflow/definition/definition.js";
import type { Pin } from "../workflow/durable/contract.js";
import {
  isSameName,
  namesRunBy,
  type Route,
  refuseTakeover,
  refuseUntrusted,
  routesOf,
} from "../workflow/durable/reserved-names.js";
import { type Definitions, digestOfDefinition, type Reader } from "./definitions.js";
import type { Runs } from "./runs.js";

export class Registry {
  #routes: readonly Route[] = [];

  constructor(
    private readonly store: DefinitionStore,
    private readonly definitions: Definitions,
    private readonly runs: Runs,
  ) {}

  /** Keeps for operators the names through which these wallets pay. Call it before any call is served. */
  reserveFor(wallets: readonly WalletRules[]): void {
    this.#routes = routesOf(wallets);
  }

  /** Points `name` at a text that has just been read as `valid`, and gives its digest. */
  async register<Read>(type: Reader<Read>, text: string, name: string, valid: Read, caller: Caller): Promise<string> {
    const { role = "operator", tokenName } = caller;
    const naming = { kind: type.kind, name, isOperator: role === "operator", tokenName };
    const digest = digestOfDefinition(type.kind, text);
    // The loop only repeats if somebody registered one of the reserved names after they were read.
    for (;;) {
      const provided: NameEntry[] = [];
      for (const route of naming.isOperator ? [] : this.#routes) {
        const reserved = await this.#entriesFrom(route);
        refuseTakeover(route, reserved, { ...naming, digest });
        provided.push(...reserved);
      }
      try {
        await this.definitions.save(type, text, { provided, ...naming }, valid);
        return digest;
      } catch (error) {
        if (!(error instanceof CommitConflict)) throw error;
      }
    }
  }

  /** The workflows among a new run's pins that some wallet pays through. It refuses the run unless each can be trusted. */
  async trustedAmong(pins: readonly Pin[]): Promise<string[]> {
    const routes = this.#routes.filter((route) => pins.some((pin) => isSameName(pin, route)));
    for (const route of routes) refuseUntrusted(route, await this.#entriesFrom(route), pins);
    return routes.map(({ name }) => name);
  }

  /** The names, among these workflows and all that they run, that no operator has registered. */
  async untrustedUnder(names: readonly string[]): Promise<string[]> {
    const entries = await Promise.all(names.map((name) => this.#entriesFrom({ kind: "workflow", name })));
    return [...new Set(entries.flat().flatMap(({ name, isOperator }) => (isOperator ? [] : name)))];
  }

  /** Whether these are what their names stand for, and an operator registered each. */
  async areByOperator(pins: readonly Pin[]): Promise<boolean> {
    const entries = await Promise.all(pins.map((pin) => this.store.nameEntry(pin)));
    return entries.every(({ isOperator, digest }, index) => isOperator && digest === pins[index]?.digest);
  }

  /** The entry of this name, and of every name that it runs, at any depth. */
  async #entriesFrom(first: DefinitionName): Promise<NameEntry[]> {
    const { store, definitions, runs } = this;
    const entries = [await store.nameEntry(first)];
    // Iterating over an array also visits what is added meanwhile, so it is its own queue.
    for (const { kind, digest } of entries) {
      if (kind !== "workflow" || digest === undefined) continue;
      const { definition } = await definitions.byDigest(runs.typeOf(kind), digest);
      for (const name of namesRunBy(definition as Definition)) {
        if (!entries.some((entry) => isSameName(entry, name))) entries.push(await store.nameEntry(name));
      }
    }
    return entries;
  }
}
