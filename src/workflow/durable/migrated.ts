/** What a run keeps of its moves to other definitions. */
export interface Migrated {
  /** For each node whose payments are marked under another id, that id. A restored store knows only the old one. */
  readonly lineageIds: readonly (readonly [nodeId: string, lineageId: string])[];
  /** The entries before this index have the ids of earlier definitions, except those that were still open. */
  readonly historyLength: number;
  readonly openIndexes: readonly number[];
  /** The nodes that those entries had completed, by their present ids. */
  readonly finishedIds: readonly string[];
  readonly wasApproved?: true;
}

export function lineageIdOf({ migrated }: { readonly migrated?: Migrated }, nodeId: string): string {
  return migrated?.lineageIds.find(([id]) => id === nodeId)?.[1] ?? nodeId;
}
