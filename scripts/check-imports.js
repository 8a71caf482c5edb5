import { readdirSync, readFileSync } from "node:fs";
import { violationsIn } from "./import-rules.js";

const paths = ["src", "sdk/ts/src"].flatMap((root) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${root}/${name.replaceAll("\\", "/")}`),
);
const violations = paths.flatMap((path) => violationsIn(path, readFileSync(path, "utf8")));
console.log(violations.join("\n") || `The imports of ${paths.length} files run the right way.`);
process.exitCode = violations.length > 0 ? 1 : 0;
