import { describeRestoreStore } from "../store/restore-suite.js";
import { join, newDatabase } from "./databases.js";

describeRestoreStore("PostgreSQL", () => {
  const url = newDatabase();
  return async () => (await join(await url)).store;
});
