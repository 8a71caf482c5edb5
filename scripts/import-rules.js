/** Which folder may import which, and that no files import each other. ARCHITECTURE.md gives the reasons. */
import { posix } from "node:path";

const MACHINES = ["workflow", "txflow", "payout", "deposit", "schedule"];
const ADAPTERS = ["store", "host", "cardano", "devnet"];

/** @type {Record<string, string[]>} */
const MAY_IMPORT = {
  core: [],
  ledger: ["core"],
  workflow: ["core"],
  txflow: ["core", "ledger"],
  payout: ["core", "ledger"],
  deposit: ["core"],
  schedule: ["core"],
  store: ["core"],
  cardano: ["core"],
  devnet: ["core", "cardano"],
  host: ["core", "gen", "wire"],
  runtime: ["core", "ledger", ...MACHINES],
  telemetry: ["core", ...MACHINES, "runtime"],
  api: ["core", ...MACHINES, "runtime", "host", "gen", "wire"],
  cli: ["core", ...MACHINES, ...ADAPTERS, "telemetry", "runtime", "api", "gen", "sdk"],
  console: ["gen"],
  sdk: ["gen", "wire"],
  wire: [],
};

/** The runtime is here too: all that it knows of the world comes through its ports. */
const WITHOUT_IO = ["core", "ledger", ...MACHINES, "runtime"];
const PACKAGES_WITHOUT_IO = [
  "node:crypto",
  "node:module",
  "node:util",
  "yaml",
  "bech32",
  "big.js",
  "croner",
  "re2js",
  "lru-cache",
  "fastest-levenshtein",
];
const AMBIENT = /\b(Date\.now|Math\.random|setTimeout|setInterval|setImmediate|fetch)\(|new Date\(\)|\bprocess\.\w/g;
const IMPORT = /(?:\bfrom\s+|\bimport\s*\(?\s*|\brequire\()"([^"\n]+)"\)?[;).,\n]/g;

/**
 * @param {string} path from the project's root, with forward slashes
 * @param {string} source
 * @returns {string[]} what the file does that its folder may not
 */
export function violationsIn(path, source) {
  const folder = folderOf(path);
  const allowed = MAY_IMPORT[folder];
  if (!allowed) return [`${path}: the folder "${folder}" has no rule`];
  const code = withoutComments(source);
  const hasNoIo = WITHOUT_IO.includes(folder);
  const imports = specifiersIn(code).flatMap((specifier) => {
    if (!specifier.startsWith(".")) {
      return hasNoIo && !PACKAGES_WITHOUT_IO.includes(specifier) ? [`import ${specifier}, which may do I/O`] : [];
    }
    const target = folderOf(posix.join(posix.dirname(path), specifier));
    return target === folder || allowed.includes(target) ? [] : [`import ${target}`];
  });
  const ambient = hasNoIo ? [...code.matchAll(AMBIENT)].map(([use]) => `use ${use}`) : [];
  return [...imports, ...ambient].map((fault) => `${path}: ${folder} may not ${fault}`);
}

/**
 * Imports of types count, because a reader has to follow them too.
 *
 * @param {ReadonlyMap<string, string>} sources the text of each file, by its path
 * @returns {string[]} a cycle for each import that closes one
 */
export function cyclesIn(sources) {
  const pathsByStem = new Map([...sources.keys()].map((path) => [stemOf(path), path]));
  /** @type {string[]} */
  const cycles = [];
  const visited = new Set();
  /** @type {(path: string, trail: string[]) => void} */
  const visit = (path, trail) => {
    if (trail.includes(path)) cycles.push(`Import cycle: ${[...trail.slice(trail.indexOf(path)), path].join(" -> ")}`);
    if (visited.has(path)) return;
    visited.add(path);
    for (const specifier of new Set(specifiersIn(withoutComments(sources.get(path) ?? "")))) {
      const target = specifier.startsWith(".") && pathsByStem.get(stemOf(posix.join(posix.dirname(path), specifier)));
      if (target) visit(target, [...trail, path]);
    }
  };
  for (const path of sources.keys()) visit(path, []);
  return cycles;
}

/**
 * @param {string} source
 * @returns {string}
 */
function withoutComments(source) {
  return source.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
}

/**
 * @param {string} code
 * @returns {string[]}
 */
function specifiersIn(code) {
  return [...code.matchAll(IMPORT)].map(([, specifier = ""]) => specifier);
}

/**
 * A file is imported under the name that it will have once it is compiled, so only the stems agree.
 *
 * @param {string} path
 * @returns {string}
 */
function stemOf(path) {
  return path.replace(/\.[jt]sx?$/, "");
}

/**
 * @param {string} path
 * @returns {string}
 */
function folderOf(path) {
  const [top = "", second = ""] = path.split("/");
  return top === "src" ? second : top;
}
