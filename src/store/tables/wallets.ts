import type { WalletStore } from "../../core/ports/wallet-store.js";
import { storedCharge } from "../rows.js";
import type { NewRow } from "../schema.js";
import { type Connection, only, prepare } from "../statements.js";

export function walletStore({ db, read, write }: Connection): WalletStore {
  const pin = prepare(({ ref }: { ref: string }) => db.selectFrom("pins").select("address").where("ref", "=", ref));
  const addPin = prepare(({ ref, address }: NewRow<"pins">) =>
    db
      .insertInto("pins")
      .values({ ref, address })
      .onConflict((conflict) => conflict.doNothing()),
  );
  const last = prepare(({ wallet }: { wallet: string }) =>
    db.selectFrom("charges").select("serial").where("wallet", "=", wallet).orderBy("serial", "desc").limit(1),
  );
  const counting = prepare(({ wallet, nowMs }: { wallet: string; nowMs: number }) =>
    db.selectFrom("charges").selectAll().where("wallet", "=", wallet).where("until_ms", ">", nowMs),
  );

  return {
    pin: async (ref) => (await read(pin({ ref })))[0]?.address,
    savePin: (ref, address) => write(only(addPin({ ref, address }))),
    async chargesOn(wallet, nowMs) {
      // The number comes first. If a charge is made between the reads, a commit that relies on them is refused.
      const [{ serial: lastSerial = 0 } = {}] = await read(last({ wallet }));
      return { lastSerial, charges: (await read(counting({ wallet, nowMs }))).map(storedCharge) };
    },
  };
}
