import { Refusal } from "../../core/errors.js";
import { ChainError } from "../../core/ports/chain.js";
import { Misuse } from "../io.js";

/** What one check saw. A `fault` stops payments or endangers them, and a `warning` may be meant. */
export interface Finding {
  readonly check: string;
  readonly status: "ok" | "warning" | "fault";
  /** Unless all is well, it ends with what to do. */
  readonly message: string;
}

export const ok = (check: string, message: string): Finding => ({ check, status: "ok", message });
export const warning = (check: string, message: string): Finding => ({ check, status: "warning", message });
export const fault = (check: string, message: string): Finding => ({ check, status: "fault", message });

/** A check that is refused has found a fault, and must not keep the others from running. */
export async function* orFault(check: string, findings: AsyncIterable<Finding>): AsyncGenerator<Finding> {
  try {
    yield* findings;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof ChainError || error instanceof Misuse)) throw error;
    yield fault(check, error.message);
  }
}
