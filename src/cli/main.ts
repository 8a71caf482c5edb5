import { CommanderError } from "commander";
import { messageOf, Refusal } from "../core/errors.js";
import { jsonObject } from "../core/json/value.js";
import { EXIT, type ExitStatus, type Io, Misuse, Output } from "./io.js";
import { runProgram } from "./program.js";
import { diagnosticJson, diagnosticLines, InvalidDocument } from "./show/diagnostics.js";

/** Runs one command, and gives its exit status. It never throws. */
export async function main(argv: readonly string[], io: Io): Promise<ExitStatus> {
  try {
    return await runProgram(argv, io);
  } catch (error) {
    // The flags may be what could not be parsed.
    const output = new Output(io, argv.includes("--json"));
    if (!(error instanceof CommanderError)) return report(error, output);
    if (error.exitCode === 0) return EXIT.success;
    if (error.code === "commander.help") return EXIT.misuse;
    return report(new Misuse(error.message.replace(/^error: /, "").replaceAll("\n", " ")), output);
  }
}

function report(error: unknown, output: Output): ExitStatus {
  const code = error instanceof Refusal ? error.code : error instanceof Misuse ? "MISUSE" : "INTERNAL";
  const diagnostics = error instanceof Refusal ? error.diagnostics.map(diagnosticJson) : [];
  output.result(jsonObject({ error: jsonObject({ code, message: messageOf(error) }), diagnostics }), []);
  output.note(explain(error, output));
  return error instanceof Misuse ? EXIT.misuse : EXIT.failure;
}

function explain(error: unknown, output: Output): string[] {
  if (error instanceof InvalidDocument) return diagnosticLines(error.diagnostics, output, error.file);
  if (error instanceof Misuse) return [`sideflow: ${error.message}`];
  if (error instanceof Refusal) {
    return [`sideflow: ${error.message} (${error.code})`, ...diagnosticLines(error.diagnostics, output)];
  }
  // Anything else is a fault of ours, and whoever reports it needs the trace.
  return `sideflow: Internal error: ${error instanceof Error ? error.stack : error}`.split("\n");
}
