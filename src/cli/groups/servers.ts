import type { Command } from "commander";
import { type Declarations, refuseUnknownSubcommands } from "../declarations.js";
import { CHAIN_SETTINGS, CLIENT_SETTINGS, JSON_FLAG, SIDECAR_SETTINGS } from "./flags.js";

export function declareServers(program: Command, commands: Declarations): void {
  commands.add(program, "serve", "run the sidecar", {
    settings: [...SIDECAR_SETTINGS, ...CHAIN_SETTINGS],
    example: "serve --store runs.db --chain https://cardano-preprod.blockfrost.io/api/v0",
    load: async () => (await import("../commands/serve.js")).serve,
  });
  commands.add(program, "doctor", "check a set-up, given as to serve, and say what to mend", {
    flags: [
      ["--wallet <ref>", "a wallet to check, besides the catalog's and the hosts' (repeatable)", "repeatable"],
      ["--payments-per-day <count>", "for the estimate of requests (default: 100)"],
      JSON_FLAG,
    ],
    settings: [...new Set([...SIDECAR_SETTINGS, ...CHAIN_SETTINGS, ...CLIENT_SETTINGS])],
    example: "doctor --config sideflow.yaml --wallet account://treasury",
    load: async () => (await import("../commands/doctor.js")).doctor,
  });
  commands.add(program, "dev", "run the sidecar with an embedded devnet and its signer", {
    settings: [...SIDECAR_SETTINGS, "blockInterval", "fund"],
    example: "dev --block-interval 200ms",
    load: async () => (await import("../commands/dev.js")).dev,
  });
  const clock = program.command("clock").description("move the time of a dev sidecar, for tests");
  commands.add(clock, "advance <duration>", "move a dev sidecar and its devnet ahead; timers and schedules fire", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "clock advance 30d",
    load: async () => (await import("../commands/clock.js")).advance,
  });
  const devnet = commands.add(program, "devnet", "run the devnet alone, behind the Blockfrost API and UTxO RPC", {
    settings: ["devnetHttp", "devnetUtxorpc", "blockInterval", "fund"],
    example: "devnet --http 127.0.0.1:7412",
    load: async () => (await import("../commands/devnet.js")).devnet,
  });
  commands.add(devnet, "address <name>", "print the address of the devnet's account://NAME", {
    flags: [JSON_FLAG],
    example: "devnet address treasury",
    load: async () => (await import("../commands/devnet-address.js")).devnetAddress,
  });
  refuseUnknownSubcommands(devnet);
}
