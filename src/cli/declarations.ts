/** Turns the description of a command into commander's terms. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { EXIT, type ExitStatus, type Invocation, type Io, Misuse, Output } from "./io.js";
import { flagOf, SETTINGS, type Setting, type SettingName } from "./settings/table.js";

export type Flag = readonly [syntax: string, help: string, kind?: "repeatable" | "required"];

/** Commander checks the arguments and flags, so a handler may declare their types as it likes. */
type Handler = (invocation: Invocation<never>, ...args: never[]) => ExitStatus | Promise<ExitStatus>;

interface Declaration {
  readonly flags?: readonly Flag[];
  /** Those that it has flags for. Any list, even an empty one, also gives it `--config`. */
  readonly settings?: readonly SettingName[];
  readonly example: string;
  load(): Promise<Handler>;
}

export class Declarations {
  /** That of the command that has run. */
  status: ExitStatus = EXIT.success;

  constructor(private readonly io: Io) {}

  add(parent: Command, syntax: string, summary: string, { flags = [], settings, example, load }: Declaration): Command {
    const command = parent.command(syntax).description(summary);
    for (const flag of flags) command.addOption(optionOf(flag));
    for (const name of settings ?? []) command.addOption(settingOption(name));
    if (settings) command.option("--config <file>", "read settings from a YAML or JSON file");
    return command.addHelpText("after", `\nExample:\n  sideflow ${example}`).action(async () => {
      const options = command.opts();
      const invocation = { io: this.io, output: new Output(this.io, options.json === true), options };
      this.status = await (await load())(invocation as Invocation<never>, ...(command.processedArgs as never[]));
    });
  }
}

/** For a command that also runs by itself, where commander would take a misspelt subcommand for an excess argument. */
export function refuseUnknownSubcommands(parent: Command): void {
  const names = parent.commands.map((command) => command.name());
  parent.allowExcessArguments().hook("preAction", async ({ args: [written] }, running) => {
    if (running !== parent || written === undefined) return;
    const { didYouMean } = await import("../core/nearest.js");
    throw new Misuse(`unknown command '${parent.name()} ${written}'${didYouMean(written, names)}`);
  });
}

function optionOf([syntax, help, kind]: Flag): Option {
  const option = new Option(syntax, help).makeOptionMandatory(kind === "required");
  if (kind === "required") return option.argParser(onlyOne);
  return kind === "repeatable" ? option.argParser((item, items: string[] = []) => [...items, item]) : option;
}

/** Commander would keep the last, so that `--to A --to B` paid B alone. */
function onlyOne(value: string, earlier: string | undefined): string {
  if (earlier === undefined || earlier === value) return value;
  throw new InvalidArgumentError("The flag is given twice, and takes one value.");
}

/** Commander is not told the default, which would then outrank variables and files. */
function settingOption(name: SettingName): Option {
  const setting: Setting = SETTINGS[name];
  const help = setting.default ? `${setting.help} (default: ${setting.default})` : setting.help;
  const option = optionOf([
    `${flagOf(name)} <${setting.value}>`,
    help,
    setting.type === "list" ? "repeatable" : undefined,
  ]);
  option.attributeName = (): string => name;
  return option;
}
