/** Builds the console into `dist/src/console`, so that the package ships it and needs none of its libraries. */
import { cpSync } from "node:fs";
import { build } from "rolldown";
import { writeLicenses } from "./licenses.js";

const OUT = "dist/src/console";

const bundle = await build({
  input: "src/console/main.tsx",
  tsconfig: "src/console/tsconfig.json",
  output: { dir: OUT, minify: true },
});
cpSync("src/console/static", OUT, { recursive: true });
writeLicenses(OUT, bundle);
