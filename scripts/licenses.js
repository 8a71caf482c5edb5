import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/**
 * Writes the licences of the libraries in a bundle beside it, because they must travel with their code.
 *
 * @param {string} folder
 * @param {import("rolldown").RolldownOutput} bundle
 */
export function writeLicenses(folder, { output }) {
  const libraries = output
    .flatMap((file) => (file.type === "chunk" ? file.moduleIds : []))
    .flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
  writeFileSync(`${folder}/licenses.txt`, `${[...new Set(libraries)].map(noticeOf).join("\n\n")}\n`);
}

/** @param {string} library its folder */
function noticeOf(library) {
  const { name, version, license } = JSON.parse(readFileSync(`${library}/package.json`, "utf8"));
  const files = readdirSync(library).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(`${library}/${file}`, "utf8"));
  return [`${name} ${version}: ${license}`, ...texts].join("\n\n");
}
