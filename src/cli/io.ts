import { once } from "node:events";
import type { Json } from "../core/json/value.js";
import { writeIndentedJson } from "../core/json/write.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that a command knows of its process. */
export interface Io {
  readonly stdout: { write(text: string): unknown };
  readonly stderr: { write(text: string): unknown; readonly isTTY?: boolean; readonly columns?: number };
  readonly env: Environment;
  /** Aborted by SIGINT or SIGTERM. A command that asks for it must then end by itself. */
  stopSignal(): AbortSignal;
  /** Called once a sidecar has started, for what concerns the whole process. */
  onServing?(): void;
}

export const EXIT = { success: 0, failure: 1, misuse: 2, unfinished: 3 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** A bad flag, setting or file name, as opposed to a request that was understood and refused. */
export class Misuse extends Error {
  override readonly name = "Misuse";
}

/** Characters that a terminal would obey, or that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out control characters the way JSON does, so that a line of JSON keeps its meaning too. */
export function printable(line: string): string {
  return line.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const ERASE_LINE = "\r\u001b[2K";
const DEFAULT_COLUMNS = 80;

/** Everything is printed through here, a line at a time, so that users' text stays text. */
export class Output {
  #status = "";

  constructor(
    private readonly io: Io,
    readonly isJson: boolean,
  ) {}

  /** Whether a person is reading standard error, and not a script. */
  get hasTerminal(): boolean {
    return this.io.stderr.isTTY === true && this.io.env.TERM !== "dumb";
  }

  /** Prints a command's one result, in the form that was asked for. */
  result(json: Json, lines: readonly string[]): void {
    this.print(this.isJson ? jsonLines(json) : lines);
  }

  print(lines: readonly string[]): void {
    this.#write(this.io.stdout, lines);
  }

  /** Progress, warnings and errors, which go to standard error. */
  note(lines: readonly string[]): void {
    this.#write(this.io.stderr, lines);
  }

  /** Keeps one line at the bottom of the terminal, below all that is printed. Empty text takes it away. */
  status(line: string): void {
    if (!this.hasTerminal) return;
    // A line that wrapped could not be erased.
    this.#status = printable(line).slice(0, (this.io.stderr.columns || DEFAULT_COLUMNS) - 1);
    this.io.stderr.write(ERASE_LINE + this.#status);
  }

  #write(stream: Io["stdout"], lines: readonly string[]): void {
    if (this.#status) this.io.stderr.write(ERASE_LINE);
    stream.write(textOf(lines));
    if (this.#status) this.io.stderr.write(this.#status);
  }
}

export function jsonLines(json: Json): string[] {
  return writeIndentedJson(json).split("\n");
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join("");
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

/** What each command is called with, before its arguments. */
export interface Invocation<Options = object> {
  readonly io: Io;
  readonly output: Output;
  /** Its flags, those that stand for settings included. */
  readonly options: Options & { readonly config?: string };
}
