/**
 * Joins the command's compiled modules into a few files. Loading some eight hundred of them one by one took most of the
 * sidecar's start and a quarter of its idle memory.
 */
import { readFileSync } from "node:fs";
import { build } from "rolldown";

/** The libraries that every sidecar loads. The others are native, find files beside themselves, or load on first use. */
const JOINED = [
  "@bufbuild/protobuf",
  "@grpc/grpc-js",
  "commander",
  "kysely",
  "lru-cache",
  "re2js",
  "uuid",
  "yaml",
  "zod",
];

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const apart = ["@grpc/proto-loader", ...Object.keys(dependencies).filter((name) => !JOINED.includes(name))];

await build({
  input: { process: "dist/src/cli/process.js" },
  platform: "node",
  external: (id) => apart.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    // As deep as the folders that it joins, so that paths relative to a module still hold.
    dir: "dist/src/bundle",
    // The source stays in memory, so spaces go. Names are kept, for stack traces.
    minify: { compress: true, mangle: false, codegen: { removeWhitespace: true } },
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});
