import type { Upkeep } from "../../core/ports/upkeep.js";
import { turnLock } from "../locks.js";
import { type Connection, only, prepare } from "../statements.js";

/** A disk that is all but full still takes a small write, and would pass for sound. */
const PROBE_BYTES = 1024 * 1024;

export function probeStore({ db, write }: Connection): Pick<Upkeep, "probe"> {
  const fill = prepare(({ padding }: { padding: string }) => db.insertInto("probes").values({ padding }));
  const empty = prepare(() => db.deleteFrom("probes"));
  return {
    async probe() {
      await write(only(fill({ padding: "-".repeat(PROBE_BYTES) })));
      await write(only(empty({})), [turnLock("probes")]);
    },
  };
}
