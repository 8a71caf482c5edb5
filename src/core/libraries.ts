/** Libraries that many sidecars never need. Each loads on first use, and synchronously, since pure code calls it. */
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const yaml = once((): typeof import("yaml") => require("yaml"));
export const croner = once((): typeof import("croner") => require("croner"));
export const re2js = once((): typeof import("re2js") => require("re2js"));

function once<Library>(load: () => Library): () => Library {
  let library: Library | undefined;
  return () => (library ??= load());
}
