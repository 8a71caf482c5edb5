import type { Store } from "../../core/ports/store.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import type { Connection } from "../statements.js";
import { bodyStore } from "./bodies.js";
import { booksStore } from "./books.js";
import { countStore } from "./counts.js";
import { definitionStore } from "./definitions.js";
import { depositStore } from "./deposits.js";
import { effectStore } from "./effects.js";
import { eventStore } from "./events.js";
import { followerStore } from "./follower.js";
import { holdStore } from "./holds.js";
import { itemStore } from "./items.js";
import { listStore } from "./lists.js";
import { messageStore } from "./messages.js";
import { probeStore } from "./probe.js";
import { restoreStore } from "./restores.js";
import { retentionStore } from "./retention.js";
import { runStore } from "./runs.js";
import { walletStore } from "./wallets.js";

type OwnToEach =
  | "connectionId"
  | "commit"
  | "saveMessage"
  | "restEffect"
  | "backup"
  | "lastRestore"
  | "bindNetwork"
  | "onWriteFailure"
  | "close";

/** The parts of the store whose SQL is the same for both databases. */
export function sharedParts(connection: Connection): Omit<Store & Upkeep, OwnToEach> {
  return {
    ...bodyStore(connection),
    ...booksStore(connection),
    ...countStore(connection),
    ...definitionStore(connection),
    ...depositStore(connection),
    ...effectStore(connection),
    ...eventStore(connection),
    ...followerStore(connection),
    ...holdStore(connection),
    ...itemStore(connection),
    ...listStore(connection),
    ...messageStore(connection),
    ...probeStore(connection),
    ...restoreStore(connection),
    ...retentionStore(connection),
    ...runStore(connection),
    ...walletStore(connection),
  };
}
