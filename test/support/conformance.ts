import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The folder with the `workflow` and `txflow` conformance data of the formats' origins. Their tests skip without it. */
export const conformanceFolder = process.env.SIDEFLOW_CONFORMANCE_DIR;

export const readConformance = (path) => readFileSync(join(conformanceFolder, path), "utf8");
