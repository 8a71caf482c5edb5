import type { Command } from "commander";
import type { Declarations } from "../declarations.js";
import { CLIENT_SETTINGS, JSON_FLAG, LIMIT } from "./flags.js";

export function declareBooks(program: Command, commands: Declarations): void {
  commands.add(program, "balance <ref>", "show what a wallet holds, and what is left of its cap", {
    flags: [JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "balance account://treasury",
    load: async () => (await import("../commands/books.js")).balance,
  });
  commands.add(program, "statement <ref>", "print a wallet's movements as CSV", {
    flags: [
      ["--since <date>", "from this day in UTC, or from a time with its offset", "required"],
      ["--until <date>", "up to this day or time, and without it (default: now)"],
      JSON_FLAG,
    ],
    settings: CLIENT_SETTINGS,
    example: "statement account://treasury --since 2027-03-01 --until 2027-04-01",
    load: async () => (await import("../commands/books.js")).statement,
  });
  commands.add(program, "find <text>", "look up payments by item id, address or transaction hash", {
    flags: [LIMIT, JSON_FLAG],
    settings: CLIENT_SETTINGS,
    example: "find refund-1042",
    load: async () => (await import("../commands/books.js")).find,
  });
}
