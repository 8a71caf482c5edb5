import type { Diagnostic } from "./diagnostic.js";

/** Why a call was refused, in the terms that a transport needs to pick a status. */
export type RefusalKind =
  | "invalid"
  | "not-found"
  | "conflict"
  | "wrong-state"
  | "out-of-range"
  | "exhausted"
  | "unavailable"
  | "aborted"
  | "unauthenticated"
  | "forbidden";

/** A call that cannot be served as asked. Nothing was changed. `code` is stable and `message` is for people. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: RefusalKind,
    readonly code: string,
    message: string,
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** An exception as data, whether a host threw it or Sideflow did. */
export interface Thrown {
  readonly type: string;
  readonly message: string;
  readonly cause?: Thrown;
  /** Chosen by a host, and handed back to it so that its kit can find the very exception again. */
  readonly token?: string;
}

/** One of our own assumptions does not hold. Trying again would only meet it again. */
export class BrokenInvariant extends Error {}

/** Stops work on a broken assumption of our own, because carrying on could move money. */
export function invariant(condition: unknown, message: string): asserts condition {
  if (!condition) throw new BrokenInvariant(`Broken invariant: ${message}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
