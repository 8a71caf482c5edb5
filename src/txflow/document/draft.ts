import type { Finding } from "./findings.js";
import type { Flow } from "./flow.js";
import type { Fault } from "./reader.js";

/** What reading either form of document yields, before its faults are ranked. Paths are those of the text as written. */
export interface Draft {
  /** Absent if a field is missing or of the wrong type. */
  readonly flow?: Flow;
  readonly faults: readonly Fault[];
  /** The form's own checks, in order. They rank after types and before unknown fields. */
  readonly stages: readonly (readonly Finding[])[];
  /** Warnings that come with a successful parse. */
  readonly notices: readonly Finding[];
}
