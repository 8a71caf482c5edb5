import type { Peers } from "../core/ports/peers.js";
import type { Store } from "../core/ports/store.js";
import type { Upkeep } from "../core/ports/upkeep.js";
import { isPostgresUrl } from "./location.js";
import type { Membership } from "./postgres/open.js";

/** Loads only the driver that `location` needs. A SQLite file takes one sidecar, which therefore has no peers. */
export async function openStore(
  location: string,
  membership: Membership,
): Promise<{ store: Store & Upkeep; peers?: Peers }> {
  if (isPostgresUrl(location)) return (await import("./postgres/open.js")).openPostgresStore(location, membership);
  return { store: await (await import("./sqlite/open.js")).openSqliteStore(location) };
}
