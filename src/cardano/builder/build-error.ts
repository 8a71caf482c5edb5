import type { BuildFailure } from "../../core/ports/builder.js";

/** Why a plan cannot become a transaction. It never leaves the builder, whose entry points return it as a value. */
export class BuildError extends Error {
  override readonly name = "BuildError";

  constructor(
    override readonly cause: BuildFailure["cause"],
    message: string,
    readonly signedBytes?: number,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new BuildError("invalid", message);
}

/** For a `catch` that handles refusals only: anything else is a bug or a backend's fault, and is thrown again. */
export function asBuildError(error: unknown): BuildError {
  if (error instanceof BuildError) return error;
  throw error;
}
