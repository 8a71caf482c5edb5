import { Refusal } from "../../core/errors.js";
import { compileExpression, EvaluationError } from "../../workflow/expression/expression.js";
import { objectArgument } from "../arguments.js";
import { EXIT, type ExitStatus, type Invocation, jsonLines, Misuse } from "../io.js";

export function evaluate(
  { options, output }: Invocation<{ context?: string; event?: string }>,
  text: string,
): ExitStatus {
  // Unknown flags arrive here, because an expression may begin with a minus sign.
  if (/^--[a-z-]+(?:=|$)/.test(text)) throw new Misuse(`unknown option '${text}'`);
  const context = objectArgument("--context", options.context);
  const event = options.event === undefined ? undefined : objectArgument("--event", options.event);
  try {
    const value = compileExpression(text).evaluate({ context, event });
    output.result(value, typeof value === "string" ? value.split("\n") : jsonLines(value));
    return EXIT.success;
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    throw new Refusal("invalid", "EVALUATION_FAILED", `Cannot evaluate the expression: ${error.reason}`);
  }
}
