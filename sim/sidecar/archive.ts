import type { Store } from "../../src/core/ports/store.js";
import type { Expiry, Upkeep } from "../../src/core/ports/upkeep.js";
import type { View } from "../world/facts.js";
import type { World } from "../world/world.js";

/**
 * Copies each run before retention deletes it, so that the checkers can still judge it at the end. It only puts a
 * deletion off until the next sweep. Whether a run may go is for the shipped code to say.
 */
export class Archive {
  /** The store to give to the sidecars. */
  readonly store: Store & Upkeep;
  /** The last view of each run that is gone. */
  readonly deleted = new Map<string, View>();
  /** Reads a run in full, as a caller does. While it is absent, nothing is deleted. */
  copy?: (runId: string) => Promise<View | undefined>;
  readonly #copies = new Map<string, View | undefined>();

  constructor(
    private readonly world: World,
    private readonly disk: Store & Upkeep,
  ) {
    this.store = { ...disk, deleteRun: (runId, expiry) => world.clock.standStillFor(this.#delete(runId, expiry)) };
  }

  async #delete(runId: string, expiry: Expiry): Promise<boolean> {
    const { world, disk, copy } = this;
    const stored = await disk.run(runId);
    if (!copy || !stored) return false;
    const view = this.#copies.get(runId);
    if (view?.record.revision !== stored.record.revision) {
      world.spawn(copy(runId).then((latest) => this.#copies.set(runId, latest)));
      return false;
    }
    const isQueuesBatch = (await disk.record(stored.record.parentId ?? ""))?.kind === "queue";
    if (!(await disk.deleteRun(runId, expiry))) return false;
    this.deleted.set(runId, view);
    world.see({ kind: "compacting", runId, throughSequence: view.record.lastSequence });
    world.see({ kind: "deleted", view, isQueuesBatch });
    return true;
  }
}
