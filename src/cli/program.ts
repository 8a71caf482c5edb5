/** The commands, by group. Each command's code is loaded only when it runs. */

import { createRequire } from "node:module";
import { Command } from "commander";
import { Declarations } from "./declarations.js";
import { declareBooks } from "./groups/books.js";
import { declareInspection } from "./groups/inspection.js";
import { declareLocal } from "./groups/local.js";
import { declarePayments } from "./groups/payments.js";
import { declareRepairs } from "./groups/repairs.js";
import { declareSchedules } from "./groups/schedules.js";
import { declareServers } from "./groups/servers.js";
import { declareSigning } from "./groups/signing.js";
import { declareStarts } from "./groups/starts.js";
import { declareSteering } from "./groups/steering.js";
import type { ExitStatus, Io } from "./io.js";

export async function runProgram(argv: readonly string[], io: Io): Promise<ExitStatus> {
  const program = new Command("sideflow")
    .description("Runs durable workflows and Cardano transaction flows beside your application.")
    .version(createRequire(import.meta.url)("sideflow/package.json").version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      outputError: () => {},
    });
  const commands = new Declarations(io);
  declareServers(program.commandsGroup("Serve:"), commands);
  declareLocal(program.commandsGroup("Work with a file:"), commands);
  declareStarts(program.commandsGroup("Start runs:"), commands);
  declareSchedules(program.commandsGroup("Start runs:"), commands);
  declarePayments(program.commandsGroup("Pay:"), commands);
  declareInspection(program.commandsGroup("Look at runs:"), commands);
  declareBooks(program.commandsGroup("Keep the books:"), commands);
  declareSteering(program.commandsGroup("Answer and cancel:"), commands);
  declareSigning(program.commandsGroup("Sign offline:"), commands);
  declareRepairs(program.commandsGroup("Repair:"), commands);
  await program.parseAsync(argv, { from: "user" });
  return commands.status;
}
