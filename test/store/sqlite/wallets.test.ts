import { onTestFinished } from "vitest";
import { openSqliteStore } from "../../../src/store/sqlite/open.js";
import { tempStorePath } from "../../support/runtime.js";
import { describeWalletStore } from "../wallet-suite.js";

describeWalletStore("SQLite", () => {
  const path = tempStorePath();
  return async () => {
    const store = await openSqliteStore(path);
    onTestFinished(() => store.close());
    return store;
  };
});
