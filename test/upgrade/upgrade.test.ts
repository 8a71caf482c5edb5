import Sqlite from "better-sqlite3";
import { describeUpgrade } from "./upgrade-suite.js";

describeUpgrade("sqlite", (path) => {
  const database = new Sqlite(path);
  const schema = database.prepare("select * from sqlite_schema").all();
  const tables = schema.filter(({ type }) => type === "table");
  const rows = tables.map(({ name }) => database.prepare(`select * from ${name}`).all());
  database.close();
  return { schema, rows };
});
