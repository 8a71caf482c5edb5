import type { Command } from "commander";
import type { Declarations, Flag } from "../declarations.js";
import { CHANGE, CLIENT_SETTINGS, LABEL } from "./flags.js";

const NAMING: readonly Flag[] = [
  ["--from <ref>", "the reference that pays and signs", "required"],
  ["--id <id>", "your own id for the payment; each is paid once for each wallet, for ever", "required"],
];
const WAIT: Flag = ["--wait <duration>", "wait up to this long for it to be paid; exits 0 if it is, 3 if it goes on"];

export function declarePayments(program: Command, commands: Declarations): void {
  commands.add(program, "pay", "pay one address, through the wallet's queue", {
    flags: [
      ...NAMING,
      ["--to <address>", "who is paid", "required"],
      ["--lovelace <amount>", "how much; 1 ada is 1000000 lovelace", "required"],
      ["--token <unit=amount>", "a token's policy id and asset name, in hex, and how many (repeatable)", "repeatable"],
      LABEL,
      WAIT,
      ...CHANGE,
    ],
    settings: CLIENT_SETTINGS,
    example: "pay --from account://treasury --id refund-17 --to addr_test1… --lovelace 5000000 --wait 10m",
    load: async () => (await import("../commands/pay.js")).pay,
  });
  commands.add(program, "payment", "show or cancel a payment, by its wallet and id", {
    flags: [...NAMING, ["--cancel", "cancel it; exits 1 if a transaction has it already"], WAIT, ...CHANGE],
    settings: CLIENT_SETTINGS,
    example: "payment --from account://treasury --id refund-17 --cancel --reason 'sent in error'",
    load: async () => (await import("../commands/pay.js")).payment,
  });
}
