/** The commands and their flags. Each command's code is loaded only when it runs. */
import { createRequire } from "node:module";
import { Command } from "commander";
import { Declarations } from "./declarations.js";
import type { ExitStatus, Io } from "./io.js";

const SIDECAR_SETTINGS = [
  "store",
  "keyFile",
  "grpc",
  "http",
  "settlementDepth",
  "resumeAfterRestart",
  "messageRetention",
  "shutdownGrace",
  "logLevel",
] as const;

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
  await program.parseAsync(argv, { from: "user" });
  return commands.status;
}

function declareServers(program: Command, commands: Declarations): void {
  commands.add(program, "serve", "run the sidecar", {
    settings: [...SIDECAR_SETTINGS, "chain", "chainRequestsPerSecond", "chainAuthoritativeAbsence"],
    example: "serve --store runs.db --chain https://cardano-preprod.blockfrost.io/api/v0",
    load: async () => (await import("./commands/serve.js")).serve,
  });
  commands.add(program, "dev", "run the sidecar with an embedded devnet and its signer", {
    settings: [...SIDECAR_SETTINGS, "blockInterval", "fund"],
    example: "dev --block-interval 200ms",
    load: async () => (await import("./commands/dev.js")).dev,
  });
  const devnet = commands.add(program, "devnet", "run the devnet alone, behind a Blockfrost-compatible API", {
    settings: ["devnetHttp", "blockInterval", "fund"],
    example: "devnet --http 127.0.0.1:7412",
    load: async () => (await import("./commands/devnet.js")).devnet,
  });
  commands.add(devnet, "address <name>", "print the address of the devnet's account://NAME", {
    flags: [["--json", "print one JSON value"]],
    example: "devnet address treasury",
    load: async () => (await import("./commands/devnet-address.js")).devnetAddress,
  });
}
