import { convertFlow } from "../../txflow/legacy/convert.js";
import { accept } from "../document.js";
import { readTextFile } from "../files.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";

export function convert({ output }: Invocation, path: string): ExitStatus {
  const file = { path, text: readTextFile(path) };
  const { text, diagnostics } = convertFlow(file.text, output.isJson ? "json" : "yaml");
  const worthSaying = diagnostics.filter(({ code }) => code !== "TXFLOW_LEGACY_FORMAT");
  output.print(accept(text, file, worthSaying, output).replace(/\n$/, "").split("\n"));
  return EXIT.success;
}
