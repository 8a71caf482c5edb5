import type { RunKind } from "../run.js";

export interface StoredDefinition {
  readonly digest: string;
  readonly text: string;
}

/** Workflows and TxFlows have their names apart. */
export interface DefinitionName {
  readonly kind: RunKind;
  readonly name: string;
}

export interface Registrant {
  /** Also set by a sidecar with no tokens, where every caller is an operator. */
  readonly isOperator?: boolean;
  readonly tokenName?: string;
}

/** A name as it was read. It has no digest if nothing is registered under it. */
export interface NameEntry extends DefinitionName, Registrant {
  readonly digest?: string;
}

export interface Naming extends DefinitionName, Registrant {
  /** The write is refused with `CommitConflict` if one of these names has another digest by then. */
  readonly provided?: readonly NameEntry[];
}

/** A definition that a name has pointed at. */
export interface Version extends DefinitionName {
  readonly digest: string;
  /** Counts from 1, in the order in which the name first had each. */
  readonly version: number;
  readonly isLatest: boolean;
}

export interface DefinitionStore {
  /**
   * Stores a definition by its content and, with `naming`, points that name at it. A name that points at it already keeps
   * its registrant, unless the new one is an operator.
   */
  saveDefinition(definition: StoredDefinition, naming?: Naming): Promise<void>;
  definition(digest: string): Promise<StoredDefinition | undefined>;
  latestDigest(kind: RunKind, name: string): Promise<string | undefined>;
  nameEntry(name: DefinitionName): Promise<NameEntry>;
  /** Of every name, or of one. They come by name, and newest first. */
  versions(name: string | undefined, offset: number, limit: number): Promise<Version[]>;
}
