import { CommanderError } from "commander";
import { messageOf, Refusal } from "../core/errors.js";
import { jsonObject } from "../core/json/value.js";
import { EXIT, type ExitStatus, type Io, Misuse, Output } from "./io.js";
import { runProgram } from "./program.js";
import { diagnosticJson, diagnosticLine } from "./show/diagnostics.js";

/** Runs one command, and gives its exit status. It never throws. */
export async function main(argv: readonly string[], io: Io): Promise<ExitStatus> {
  try {
    return await runProgram(argv, io);
  } catch (error) {
    // The flags may be what could not be parsed.
    return report(error, new Output(io, argv.includes("--json")));
  }
}

function report(error: unknown, output: Output): ExitStatus {
  const fail = (code: string, message: string, diagnostics: Refusal["diagnostics"] = []): void => {
    const json = jsonObject({ error: jsonObject({ code, message }), diagnostics: diagnostics.map(diagnosticJson) });
    output.result(json, []);
    output.note([`sideflow: ${message}`, ...diagnostics.map((diagnostic) => diagnosticLine(diagnostic))]);
  };
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.success;
    if (error.code !== "commander.help") fail("MISUSE", error.message.replace(/^error: /, "").replaceAll("\n", " "));
    return EXIT.misuse;
  }
  if (error instanceof Misuse) {
    fail("MISUSE", error.message);
    return EXIT.misuse;
  }
  if (error instanceof Refusal) {
    fail(error.code, error.message, error.diagnostics);
    return EXIT.failure;
  }
  // Anything else is a fault of ours, and whoever reports it needs the trace.
  fail("INTERNAL", `Internal error: ${messageOf(error)}`);
  if (error instanceof Error && error.stack) output.note(error.stack.split("\n").slice(1));
  return EXIT.failure;
}
