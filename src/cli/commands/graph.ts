import { parseFlow } from "../../txflow/document/parse.js";
import { accept, readDocumentFile, validWorkflow } from "../document.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { flowChart, workflowChart } from "../show/mermaid.js";

export function graph({ output }: Invocation, path: string): ExitStatus {
  const file = readDocumentFile(path);
  const drawFlow = ({ flow, diagnostics }: ReturnType<typeof parseFlow>): string[] =>
    flowChart(accept(flow, file, diagnostics, output));
  const lines = file.kind === "txflow" ? drawFlow(parseFlow(file.text)) : workflowChart(validWorkflow(file, output));
  output.result(lines.join("\n"), lines);
  return EXIT.success;
}
