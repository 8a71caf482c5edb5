/** Builds the console into `dist/src/console`, so that the package ships it and needs none of its libraries. */
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";

const OUT = "dist/src/console";

const { output } = await build({
  input: "src/console/main.tsx",
  tsconfig: "src/console/tsconfig.json",
  output: { dir: OUT, minify: true },
});
cpSync("src/console/static", OUT, { recursive: true });

// The bundled libraries' licences must travel with their code.
const folders = output[0].moduleIds.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
const notices = [...new Set(folders)].map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version}: ${license}`, ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8"))].join(
    "\n\n",
  );
});
writeFileSync(`${OUT}/licenses.txt`, `${notices.join("\n\n")}\n`);
