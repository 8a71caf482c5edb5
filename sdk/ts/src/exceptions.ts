import { randomUUID } from "node:crypto";
import { inspect } from "node:util";
import { create } from "@bufbuild/protobuf";
import * as v1 from "./v1.js";

/** The sidecar keeps no more. This also ends a chain that loops. */
const MAX_CAUSES = 16;
/** A handler is asked at once, so few are needed; the rest only cost memory. */
const MAX_REMEMBERED = 1_024;

/** Throw it for a fault that no error handler should see: the call, or the durable run, fails at once. */
export class FatalError extends Error {
  override readonly name = "FatalError";
}

/** Throw it from a signer, a resolver or a chain provider to say no for good. Anything else means "try again later". */
export class RefusedError extends Error {
  override readonly name = "RefusedError";
}

type Phase = Exclude<keyof typeof v1.ErrorPhase, "UNSPECIFIED">;

/** A failure inside a workflow. An identity that does not apply is null, and `cause` is set if an exception lay behind it. */
export class WorkflowError extends Error {
  override readonly name = "WorkflowError";
  readonly phase: Phase;
  readonly nodeId: string;
  readonly edgeId: string | null;
  readonly expression: string | null;
  readonly field: string | null;
  /** In phase `ERROR_HANDLER`: the error that the handler was asked about. */
  readonly suppressed: WorkflowError | null;

  constructor(error: v1.WorkflowError, exceptions = new Exceptions()) {
    super(error.message, error.cause && { cause: exceptions.revive(error.cause) });
    this.phase = v1.ErrorPhase[error.phase] as Phase;
    this.nodeId = error.nodeId;
    this.edgeId = error.edgeId ?? null;
    this.expression = error.expression ?? null;
    this.field = error.field ?? null;
    this.suppressed = error.suppressed ? new WorkflowError(error.suppressed, exceptions) : null;
  }
}

/** Turns exceptions into data and back, remembering the latest so that a handler gets the very one that was thrown. */
export class Exceptions {
  readonly #byToken = new Map<string, unknown>();

  capture(exception: unknown): v1.Thrown {
    const token = randomUUID();
    this.#byToken.set(token, exception);
    for (const oldest of this.#byToken.keys()) {
      if (this.#byToken.size <= MAX_REMEMBERED) break;
      this.#byToken.delete(oldest);
    }
    return { ...thrownOf(exception), token };
  }

  /** One that was thrown elsewhere, or long ago, comes back as an `Error` with its name, message and causes. */
  revive({ type, message, cause, token }: v1.Thrown): unknown {
    if (this.#byToken.has(token)) return this.#byToken.get(token);
    return Object.assign(new Error(message, cause && { cause: this.revive(cause) }), { name: type });
  }
}

export function thrownOf(exception: unknown, causesLeft = MAX_CAUSES): v1.Thrown {
  if (!(exception instanceof Error)) {
    const message = typeof exception === "string" ? exception : inspect(exception);
    return create(v1.ThrownSchema, { type: typeof exception, message });
  }
  const { name, message, cause } = exception;
  return create(v1.ThrownSchema, {
    // A subclass that sets no name inherits "Error".
    type: String(name === "Error" ? exception.constructor.name || name : name),
    message: String(message),
    cause: cause === undefined || causesLeft === 0 ? undefined : thrownOf(cause, causesLeft - 1),
  });
}
