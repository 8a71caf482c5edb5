/** Which folder may import which. ARCHITECTURE.md gives the reasons. */
import { posix } from "node:path";

const MACHINES = ["workflow", "txflow", "payout"];
const ADAPTERS = ["store", "host", "cardano", "devnet"];

/** @type {Record<string, string[]>} */
const MAY_IMPORT = {
  core: [],
  ledger: ["core"],
  workflow: ["core"],
  txflow: ["core", "ledger"],
  payout: ["core", "ledger"],
  store: ["core"],
  cardano: ["core"],
  devnet: ["core", "cardano"],
  host: ["core", "gen"],
  runtime: ["core", "ledger", ...MACHINES],
  telemetry: ["core", ...MACHINES, "runtime"],
  api: ["core", ...MACHINES, "runtime", "host", "gen"],
  cli: ["core", ...MACHINES, ...ADAPTERS, "telemetry", "runtime", "api", "gen", "sdk"],
  console: ["gen"],
  sdk: ["gen"],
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
  const code = source.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  const hasNoIo = WITHOUT_IO.includes(folder);
  const imports = [...code.matchAll(IMPORT)].flatMap(([, specifier = ""]) => {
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
 * @param {string} path
 * @returns {string}
 */
function folderOf(path) {
  const [top = "", second = ""] = path.split("/");
  return top === "src" ? second : top;
}
