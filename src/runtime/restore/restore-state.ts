import type { Birth } from "../../core/chain/restore.js";
import type { Hex } from "../../core/chain/values.js";
import type { RestoreChange, RestoreState } from "../../core/ports/restore-store.js";
import { CommitConflict } from "../../core/ports/store.js";
import type { Runtime } from "../runtime.js";

export type BornState = RestoreState & { readonly birth: Birth };
export type Edit = Omit<RestoreChange, "revision">;

/** The store's birth and its hold, which all its sidecars read and change. */
export class SharedRestoreState {
  /** What this process wrote, and over which connection, if it found a store that no sidecar had run on. */
  #founding?: { readonly birth: Birth; readonly connectionId: string };

  constructor(
    private readonly runtime: Runtime,
    private readonly newSecret: Hex,
  ) {}

  async read(): Promise<BornState> {
    const { store, clock } = this.runtime.ports;
    for (;;) {
      const state = await store.readRestoreState();
      if (state.birth) return { ...state, birth: state.birth };
      const birth = { secret: this.newSecret, createdMs: clock.nowMs() };
      this.#founding ??= { birth, connectionId: await store.connectionId() };
      await this.#save({ ...state, birth: this.#founding.birth });
    }
  }

  /** Whether this process has been with the store from its birth, so that the store cannot have forgotten anything. */
  isNew({ birth, hold }: BornState, connectionId: string): boolean {
    return !hold && birth.secret === this.#founding?.birth.secret && connectionId === this.#founding.connectionId;
  }

  /** `edit` is run again if another sidecar changes the state first. If it gives nothing, this changes nothing and gives false. */
  async change(edit: (state: BornState) => Edit | undefined | Promise<Edit | undefined>): Promise<boolean> {
    for (;;) {
      const state = await this.read();
      const edited = await edit(state);
      if (!edited) return false;
      if (await this.#save({ ...state, ...edited })) return true;
    }
  }

  async #save(change: RestoreChange): Promise<boolean> {
    const { ports, dispatcher } = this.runtime;
    try {
      dispatcher.wake(await ports.store.saveRestoreState(change));
      return true;
    } catch (error) {
      if (error instanceof CommitConflict) return false;
      dispatcher.rescanSoon();
      throw error;
    }
  }
}
