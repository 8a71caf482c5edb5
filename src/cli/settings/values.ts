/** Schemas for single values. Each takes text, as flags and variables give it, as well as a file's own types. */

import { bech32 } from "bech32";
import { z } from "zod";
import { parseAddress } from "../../api/address.js";
import { MAX_ADDRESS_CHARACTERS } from "../../core/chain/wallet.js";
import { DURATION_FORMS, readDurationMs } from "../arguments.js";

const DURATION_PATTERN = "^(\\d+(ms|s|m|h|d)|P[\\dDTHMS.]+)$";
const SCRIPT_HASH = /^[0-9a-f]{56}$/;
/** The character after the separator spells an address's type. These four are paid to a script. */
export const SCRIPT_ADDRESS = /^addr(?:_test)?1[zx2w]/;

/** `read` gives `undefined`, or throws, for what is not `expected`. `forEditors` is the JSON Schema of its usual form. */
export function scalar<Value>(
  expected: string,
  read: (text: string) => Value | undefined,
  forEditors: z.core.GlobalMeta = { type: "string", minLength: 1 },
): z.ZodType<Value> {
  const input = z.unknown().meta({ description: `Must be ${expected}`, ...forEditors });
  return input.transform((written, context) => {
    const value = typeof written === "object" || written === undefined ? undefined : attempt(read, String(written));
    if (value !== undefined) return value;
    context.issues.push({ code: "custom", message: expected, input: written });
    return z.NEVER;
  });
}

function attempt<Value>(read: (text: string) => Value | undefined, text: string): Value | undefined {
  try {
    return read(text);
  } catch {
    return undefined;
  }
}

export const text = scalar("text that is not blank", (written) => (written.trim() === "" ? undefined : written));
export const address = scalar("HOST:PORT or unix:PATH", parseAddress);
export const script = scalar("a script's address, or its hash as 56 hex digits", (written) => {
  const lower = written.toLowerCase();
  const isAddress = SCRIPT_ADDRESS.test(lower) && bech32.decodeUnsafe(written, MAX_ADDRESS_CHARACTERS) !== undefined;
  return isAddress || SCRIPT_HASH.test(lower) ? lower : undefined;
});
export const boolean = oneOf(["true", "false"], { type: "boolean" }).transform((written) => written === "true");

export function oneOf<const Name extends string>(
  names: readonly Name[],
  forEditors: z.core.GlobalMeta = { enum: names },
): z.ZodType<Name> {
  const find = (written: string): Name | undefined =>
    names.find((name) => name.toLowerCase() === written.toLowerCase());
  return scalar(`one of ${names.join(", ")}`, find, forEditors);
}

export function count(least: number): z.ZodType<number> {
  return scalar(
    `a whole number of at least ${least}`,
    (written) => (/^\d{1,15}$/.test(written) && Number(written) >= least ? Number(written) : undefined),
    { type: "integer", minimum: least },
  );
}

export function durationMs(leastMs: 0 | 1): z.ZodType<number> {
  return scalar(
    `a duration${leastMs ? " above zero," : ""} ${DURATION_FORMS}`,
    (written) => {
      const valueMs = readDurationMs(written);
      return valueMs !== undefined && valueMs >= leastMs ? valueMs : undefined;
    },
    { type: "string", pattern: DURATION_PATTERN },
  );
}

export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.array(item, "a list");
}

export function map<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const error = ({ code }: { code?: string }): string =>
    code === "unrecognized_keys" ? Object.keys(shape).join(", ") : "a map";
  return z.strictObject(shape, { error });
}
