import { describeStore } from "../store/store-suite.js";
import { join, newDatabase } from "./databases.js";

describeStore("PostgreSQL", () => {
  const url = newDatabase();
  return async () => (await join(await url)).store;
});
