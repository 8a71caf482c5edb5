import { readdirSync, readFileSync } from "node:fs";
import { cyclesIn, violationsIn } from "./import-rules.js";

const paths = ["src", "sdk/ts/src", "wire"].flatMap((root) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${root}/${name.replaceAll("\\", "/")}`),
);
const sources = new Map(paths.map((path) => [path, readFileSync(path, "utf8")]));
const violations = [...sources].flatMap(([path, source]) => violationsIn(path, source)).concat(cyclesIn(sources));
console.log(violations.join("\n") || `The imports of ${paths.length} files run the right way.`);
process.exitCode = violations.length > 0 ? 1 : 0;
