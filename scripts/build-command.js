/**
 * Joins the command's compiled modules into a few files in `dist/bundle`. Loading some eight hundred of them one by one
 * would take most of a sidecar's start and a quarter of its idle memory.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { writeLicenses } from "./licenses.js";

const OUT = "dist/bundle";

/** The libraries that every sidecar loads. The others are native, find files beside themselves, or load on first use. */
const JOINED = ["@bufbuild/protobuf", "commander", "kysely", "lru-cache", "uuid", "zod"];

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const apart = Object.keys(dependencies).filter((name) => !JOINED.includes(name));

const bundle = await build({
  input: "dist/src/cli/process.js",
  platform: "node",
  write: false,
  external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: OUT,
    // The text stays in memory, so spaces and comments go. Names are kept, for stack traces.
    minify: { compress: true, mangle: false },
    comments: false,
    // One other character would make V8 keep a whole file at two bytes a character.
    charset: "ascii",
    sourcemap: true,
    sourcemapExcludeSources: true,
  },
});

// Files that are as they should be are left alone, since a sidecar may be loading them.
const texts = new Map(bundle.output.map((file) => [file.fileName, file.type === "chunk" ? file.code : file.source]));
mkdirSync(OUT, { recursive: true });
for (const [name, text] of texts) {
  const path = `${OUT}/${name}`;
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}
for (const name of readdirSync(OUT)) if (!texts.has(name)) rmSync(`${OUT}/${name}`);
writeLicenses(OUT, bundle);
