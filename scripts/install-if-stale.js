/** Lets `npm start` and `npm test` work in a fresh clone, and after a pull that changed the dependencies. */
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/**
 * @param {string} lockFile
 * @returns {Packages}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

// npm writes this record once an install has succeeded. It leaves out other platforms' optional packages.
const installed = packagesIn("node_modules/.package-lock.json");
const isStale = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) =>
    path.includes("node_modules/") && (path in installed ? installed[path]?.version !== version : !optional),
);

if (isStale) {
  console.error("Installing the dependencies. Compiling SQLite can take a few minutes.");
  execSync("npm ci --include=dev", { stdio: "inherit" });
}
