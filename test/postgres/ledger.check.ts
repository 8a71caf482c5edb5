import { describeLedgerStore } from "../store/ledger-suite.js";
import { join, newDatabase } from "./databases.js";

describeLedgerStore("PostgreSQL", () => {
  const url = newDatabase();
  return async () => (await join(await url)).store;
});
