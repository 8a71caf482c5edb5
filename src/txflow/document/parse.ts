import type { Diagnostic } from "../../core/diagnostic.js";
import type { Flow } from "./flow.js";

export interface ParseOptions {
  readonly unknownFields: "REJECT" | "WARN" | "IGNORE";
  readonly documentBytes: number;
  readonly steps: number;
  readonly yamlAliases: number;
  readonly nestingDepth: number;
}

export interface Parsed {
  /** Absent if any diagnostic is an error. */
  readonly flow?: Flow;
  readonly diagnostics: readonly Diagnostic[];
}

export declare function parseFlow(text: string | null, options?: Partial<ParseOptions>): Parsed;
