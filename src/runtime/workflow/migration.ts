/** Fetches what `workflow/migration` needs in order to move a run to another definition. */
import type { Turn } from "../../core/run.js";
import { entriesOf } from "../../workflow/durable/carried-entries.js";
import type { State } from "../../workflow/durable/contract.js";
import { storedForm } from "../../workflow/durable/faults.js";
import { isSameName } from "../../workflow/durable/reserved-names.js";
import { unshelved } from "../../workflow/durable/shelf.js";
import { migrate, requireMovable } from "../../workflow/migration/migrate.js";
import { Move, type Past, type Target } from "../../workflow/migration/move.js";
import type { Change } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import { messagePositionFor, type WorkflowRun } from "./run.js";

export interface Migration {
  readonly kind: "migrate";
  readonly name: string;
  readonly renames: ReadonlyMap<string, string>;
}

export type TargetOf = (name: string) => Promise<Target & { readonly digest: string }>;

/** Entries read at a time. Each may hold megabytes. */
const CHUNK = 32;

export async function decideMigration(
  { ports, pacer, shelves }: Runtime,
  targetOf: TargetOf,
  { record, definition: from, state }: WorkflowRun,
  { name, renames }: Migration,
  turn: Turn,
): Promise<Change<State, "applied" | "unchanged">> {
  requireMovable(state);
  const target = await targetOf(name);
  const { definition, digest, pins } = target;
  const isPinned = pins.every((pin) => state.pins?.some((own) => isSameName(own, pin) && own.digest === pin.digest));
  if (digest === record.definitionDigest && isPinned) return { reply: "unchanged" };
  const past = await pastOf(ports, state);
  const workflowTurn = { messagePosition: await messagePositionFor(ports.store, definition), ...turn };
  const decision = await shelves.withRow(state, (row) =>
    pacer.call(definition, () => {
      const whole = unshelved(state, row);
      return storedForm(migrate(new Move(from, target, whole, past, renames), workflowTurn), whole, row);
    }),
  );
  return { decision, redefinition: { name, definitionDigest: digest, definition }, reply: "applied" };
}

async function pastOf({ store, giveWay }: Runtime["ports"], state: State): Promise<Past> {
  const { historyLength = 0, openIndexes = [], finishedIds: earlierIds } = state.migrated ?? {};
  const [finishedIds, writtenKeys] = [new Set(earlierIds), new Set<string>()];
  const read = async (from: number, end: number): Promise<void> => {
    for (const entry of await entriesOf(store, state, from, end)) {
      if (entry.completedOn !== undefined && !entry.outcome && entry.item === undefined) finishedIds.add(entry.nodeId);
      for (const key of entry.output?.keys() ?? []) writtenKeys.add(key);
    }
  };
  for (const index of openIndexes) await read(index, index + 1);
  for (let from = historyLength; from < state.historyLength; from += CHUNK) {
    await read(from, Math.min(from + CHUNK, state.historyLength));
    await giveWay();
  }
  const [first] = await store.events(state.id, 0, 1);
  const startedBy =
    first?.sequence === 1 ? [first.tokenName, first.actor].filter((name) => name !== undefined) : undefined;
  return { finishedIds, writtenKeys, startedBy };
}
