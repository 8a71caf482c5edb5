/** Writes the files that follow from others. `npm run generate` runs it in the project's root. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { apiPage } from "./api-page.js";
import { settingsSchema } from "./settings-schema.js";
import { txFlowSchema } from "./txflow-schema.js";
import { workflowSchema } from "./workflow-schema.js";

const SCHEMAS = { settings: settingsSchema(), workflow: workflowSchema(), txflow: txFlowSchema() };

writeFileSync("docs/api.md", apiPage(execFileSync("buf", ["build", "--as-file-descriptor-set", "--output", "-"])));
for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
