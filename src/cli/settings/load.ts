/** Settings come from flags, then `SIDEFLOW_*` variables, then a file, then the defaults. */
import type { z } from "zod";
import { formatPath, type Path } from "../../core/json/document.js";
import { describeType, EMPTY_OBJECT, isArray, isObject, type Json, type JsonObject } from "../../core/json/value.js";
import { didYouMean } from "../../core/nearest.js";
import { readSource, readTextFile } from "../files.js";
import { type Environment, type Invocation, Misuse } from "../io.js";
import { SCHEMAS } from "./schemas.js";
import {
  CONFIG_VARIABLE,
  flagOf,
  SETTING_NAMES,
  SETTINGS,
  type Setting,
  type SettingName,
  VARIABLE_PREFIX,
  variableOf,
} from "./table.js";

/** Durations are in milliseconds. */
export type Settings = { readonly [Name in SettingName]: z.output<(typeof SCHEMAS)[(typeof SETTINGS)[Name]["type"]]> };

/** Types whose values are never quoted back: a URL may carry a password. */
const CONFIDENTIAL: readonly string[] = ["secret", "chain", "store", "tokens", "headers"];

export function settingsPathOf({ options, io }: Pick<Invocation, "options" | "io">): string | undefined {
  return options.config ?? (io.env[CONFIG_VARIABLE] || undefined);
}

export function loadSettings(invocation: Pick<Invocation, "options" | "io">): Settings {
  const { env } = invocation.io;
  const flags: Readonly<Record<string, unknown>> = invocation.options;
  const path = settingsPathOf(invocation);
  const file = path === undefined ? EMPTY_OBJECT : readSettingsFile(path);

  function settle(name: SettingName): unknown {
    const setting: Setting = SETTINGS[name];
    const sources: [origin: string, written: unknown][] = [
      // A command may have a flag of its own with the name of a setting that has none, as `pay` has `--token`.
      [flagOf(name), setting.value === undefined ? undefined : flags[name]],
      [variableOf(name), readVariable(name, env)],
      [`${path}: ${name}`, toPlain(file.get(name))],
    ];
    // A value that another source overrides is checked too, so that it cannot lie in wait.
    const values = sources.flatMap(([origin, written]) =>
      written === undefined ? [] : [check(name, origin, written)],
    );
    return values.length > 0 ? values[0] : check(name, name, setting.default);
  }

  return Object.fromEntries(SETTING_NAMES.map((name) => [name, settle(name)])) as Settings;
}

/** These are not refused: Kubernetes sets `SIDEFLOW_PORT` and others wherever a service is called sideflow. */
export function unknownVariables(env: Environment): { variable: string; hint: string }[] {
  const known = [CONFIG_VARIABLE, ...SETTING_NAMES.map(variableOf)];
  const unknown = Object.keys(env).filter((name) => name.startsWith(VARIABLE_PREFIX) && !known.includes(name));
  // The prefix that they all share would make any two of them look alike.
  const bare = (name: string): string => name.slice(VARIABLE_PREFIX.length);
  const hintFor = (name: string): string => didYouMean(bare(name), known.map(bare), VARIABLE_PREFIX);
  return unknown.map((variable) => ({ variable, hint: hintFor(variable) }));
}

/** The file holds what the setting `tokens` would. */
export function readTokensFile(path: string): NonNullable<Settings["tokens"]> {
  return check("tokens", path, toPlain(readWritten(path, readTextFile(path)))) as NonNullable<Settings["tokens"]>;
}

function readSettingsFile(path: string): JsonObject {
  const text = readTextFile(path);
  // A file that a failed copy left empty would lift the whole policy and catalog unseen.
  if (text.trim() === "") throw new Misuse(`${path} is empty; write {} if it is meant to set nothing`);
  const file = readWritten(path, text) ?? EMPTY_OBJECT;
  if (!isObject(file)) throw new Misuse(`${path} must be a map of settings, but is ${describeType(file)}`);
  const unknown = [...file.keys()].find((key) => !Object.hasOwn(SETTINGS, key));
  if (unknown === undefined) return file;
  const hint = didYouMean(unknown, SETTING_NAMES) || `; there are ${SETTING_NAMES.join(", ")}`;
  throw new Misuse(`${path}: there is no setting ${JSON.stringify(unknown)}${hint}`);
}

function readVariable(name: SettingName, env: Environment): unknown {
  const written = env[variableOf(name)];
  if (!written) return undefined;
  const { type } = SETTINGS[name];
  if (type === "list") return written.split(",").map((item) => item.trim());
  return ["policy", "payoutPolicy", "catalog", "wallets", "tokens", "headers"].includes(type)
    ? toPlain(readWritten(variableOf(name), written))
    : written;
}

/** Every setting's schema reads text, so a scalar that YAML would respell, such as `TRUE` or `1.10`, stays as written. */
function readWritten(origin: string, text: string): Json {
  const secretKeys = SETTING_NAMES.filter((name) => CONFIDENTIAL.includes(SETTINGS[name].type));
  const source = readSource(origin, text, { reading: "typed", secretKeys });
  const asWritten = (value: Json, path: Path): Json => {
    if (isArray(value)) return value.map((item, index) => asWritten(item, [...path, index]));
    if (isObject(value)) return new Map([...value].map(([key, member]) => [key, asWritten(member, [...path, key])]));
    return value === null ? null : (source.spellingAt(path) ?? value);
  };
  return asWritten(source.value, []);
}

function toPlain(value: Json | undefined): unknown {
  if (isArray(value)) return value.map(toPlain);
  return isObject(value) ? Object.fromEntries([...value].map(([key, member]) => [key, toPlain(member)])) : value;
}

function check(name: SettingName, origin: string, written: unknown): unknown {
  const { type } = SETTINGS[name];
  const { data, error } = SCHEMAS[type].safeParse(written, { reportInput: true });
  // A misspelt key also leaves the right one missing, and is the more telling of the two.
  const issue = error?.issues.find(({ code }) => code === "unrecognized_keys") ?? error?.issues[0];
  if (!issue) return data;
  const place = origin + formatPath(issue.path as (string | number)[]).slice(1);
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    const hint = didYouMean(key, issue.message.split(", ")) || `; it has ${issue.message}`;
    throw new Misuse(`${place} has no key ${JSON.stringify(key)}${hint}`);
  }
  const seen = CONFIDENTIAL.includes(type) ? "" : `, but is ${describe(issue.input)}`;
  throw new Misuse(`${place} must be ${issue.message}${seen}`);
}

function describe(written: unknown): string {
  if (written === undefined) return "missing";
  if (written === null) return "empty";
  if (typeof written === "object") return Array.isArray(written) ? "a list" : "a map";
  return typeof written === "string" ? JSON.stringify(written) : String(written);
}
