import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { CHANGE, CLIENT_SETTINGS, JSON_FLAG } from "./flags.js";

export function declareSigning(program: Command, commands: Declarations): void {
  commands.add(program, "body <id>", "print the bodies that wait for signatures, for cardano-cli", {
    flags: [["--out-dir <folder>", "write each to a file HASH.tx there, and print the files' names"], JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "body PAYOUT_ID --out-dir to-sign",
    load: async () => (await import("../commands/signing.js")).body,
  });
  commands.add(program, "witness <id> <files...>", "hand in witnesses from cardano-cli or a hardware wallet", {
    flags: CHANGE,
    settings: CLIENT_SETTINGS,
    example: "witness PAYOUT_ID to-sign/*.witness",
    load: async () => (await import("../commands/signing.js")).witness,
  });
}
