import { createHash } from "node:crypto";
import { StoreService } from "../../../gen/ts/sideflow/v1/store_pb.js";
import { isOpen } from "../../core/chain/restore.js";
import type { RestoreStore } from "../../core/ports/restore-store.js";
import type { Upkeep } from "../../core/ports/upkeep.js";
import type { Lifecycle } from "../lifecycle.js";
import { type Service, service } from "../service.js";

export function storeService(
  store: Pick<Upkeep, "backup"> & Pick<RestoreStore, "readRestoreState">,
  lifecycle: Lifecycle,
): Service {
  return service(StoreService, {
    backup: (_, context) =>
      lifecycle.stream(context.signal, async function* (signal) {
        const digest = createHash("sha256");
        for await (const chunk of store.backup(signal)) {
          signal.throwIfAborted();
          digest.update(chunk);
          yield { chunk };
        }
        yield { sha256: digest.digest("hex") };
      }),

    async getStoreStatus() {
      const { hold } = await store.readRestoreState();
      return { takesWrites: lifecycle.storeWorks, paymentsHeld: isOpen(hold) };
    },
  });
}
