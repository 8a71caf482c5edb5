import type { Upkeep } from "../../core/ports/upkeep.js";
import type { Connection } from "./open.js";

/** A disk that is all but full still takes a small write, and would pass for sound. */
const PROBE_BYTES = 1024 * 1024;

export function probeStore({ db, prepare, group }: Connection): Pick<Upkeep, "onWriteFailure" | "probe"> {
  const fill = prepare(({ padding }: { padding: string }) => db.insertInto("probes").values({ padding }));
  const empty = prepare(() => db.deleteFrom("probes"));
  return {
    onWriteFailure(listener) {
      group.onFailure = listener;
    },
    async probe() {
      await group.add(() => fill.run({ padding: "-".repeat(PROBE_BYTES) }));
      await group.add(() => empty.run({}));
    },
  };
}
