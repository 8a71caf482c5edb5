/** The scalars of a portable envelope, where nothing is coerced. */
import { parseDurationMs } from "./duration.js";
import { ofType, type Reader, refine, string } from "./reader.js";
import { show } from "./show.js";

export const boolean = ofType("true or false", (value) => typeof value === "boolean");

function signedInteger(bits: number): Reader<bigint> {
  return ofType(
    `a ${bits}-bit integer`,
    (value): value is bigint => typeof value === "bigint" && BigInt.asIntN(bits, value) === value,
  );
}

export const int64 = signedInteger(64);
export const count = refine(signedInteger(32), Number);

export const number = refine(
  ofType("a number", (value) => typeof value === "number" || typeof value === "bigint"),
  Number,
);

export const duration = refine(
  string,
  (text, place) =>
    parseDurationMs(text) ?? place.fail("value", "must be a duration such as 500ms, 90s, 5m, 2h or P2D", show(text)),
);

/** Notes a value outside the inclusive bounds, and still gives it. */
export function within<T extends number | bigint>(
  read: Reader<T>,
  minimum: number,
  maximum = Number.POSITIVE_INFINITY,
  format: (value: number) => string = String,
): Reader<T> {
  const bounds = Number.isFinite(maximum)
    ? `from ${format(minimum)} to ${format(maximum)}`
    : `at least ${format(minimum)}`;
  return refine(read, (value, place) => {
    if (value < minimum || value > maximum) place.fail("range", `must be ${bounds}`, format(Number(value)));
    return value;
  });
}
