import { Kysely, PostgresDialect } from "kysely";
import { expect, it, onTestFinished } from "vitest";
import { createPool } from "../../src/store/postgres/pool.js";
import { POSTGRES_SCHEMA } from "../../src/store/schema.js";
import { listStore } from "../../src/store/tables/lists.js";
import { CASES, fill, MOST_STATEMENTS, RUNS } from "../store/list-plans.js";
import { describeLists } from "../store/list-suite.js";
import { join, newDatabase } from "./databases.js";

describeLists("PostgreSQL", async () => (await join(await newDatabase())).store);

const nodesOf = (node) => [node, ...(node.Plans ?? []).flatMap(nodesOf)];

it("serves each filter from its index, and looks at few rows", async () => {
  const url = await newDatabase();
  await join(url);
  const pool = createPool(url, 1);
  onTestFinished(() => pool.end());
  await pool.query(`set search_path = ${POSTGRES_SCHEMA}; ${fill(`generate_series(1, ${RUNS}) n`)} analyze`);
  for (const [filter, found, index] of CASES) {
    for (const order of ["newestFirst", "oldestFirst"]) {
      const plans = [];
      const read = async ({ sql, parameters }) => {
        const { rows } = await pool.query(`explain (analyze, format json) ${sql}`, parameters);
        plans.push(rows[0]["QUERY PLAN"][0].Plan);
        return (await pool.query(sql, parameters)).rows;
      };
      const lists = listStore({ db: new Kysely({ dialect: new PostgresDialect({ pool }) }), read });
      const what = `${JSON.stringify(filter)} ${order}`;
      expect(await lists.listRuns(filter, Number.MAX_SAFE_INTEGER, 100, order), what).toHaveLength(found);
      expect(plans.length, what).toBeLessThanOrEqual(MOST_STATEMENTS);
      expect(JSON.stringify(plans), what).toContain(index);
      const scans = plans.flatMap(nodesOf).filter((node) => node["Relation Name"]);
      const rowsRead = scans.reduce(
        (sum, node) => sum + node["Actual Rows"] + (node["Rows Removed by Filter"] ?? 0),
        0,
      );
      expect(rowsRead, what).toBeLessThan(RUNS / 10);
    }
  }
});
