import { jsonObject } from "../../core/json/value.js";
import { withSidecar } from "../client.js";
import { readDocumentFile } from "../document.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { registerDocument } from "../starts.js";

export async function register(invocation: Invocation, path: string): Promise<ExitStatus> {
  const { output } = invocation;
  const file = readDocumentFile(path);
  const { name, digest } = await withSidecar(invocation, (sideflow) => registerDocument(sideflow, file, output));
  const line = `Registered the ${file.kind === "txflow" ? "TxFlow" : "workflow"} ${name} as ${digest}`;
  output.result(jsonObject({ name, digest }), [line]);
  return EXIT.success;
}
