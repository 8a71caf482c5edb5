/** The schema of a settings file, from the same table and checks that read one. */
import { z } from "zod";
import { SCHEMAS } from "../../src/cli/settings/schemas.js";
import {
  flagOf,
  SETTING_NAMES,
  SETTINGS,
  type Setting,
  type SettingName,
  variableOf,
} from "../../src/cli/settings/table.js";
import { DRAFT, record, type Schema } from "./json-schema.js";

export function settingsSchema(): Schema {
  const fields = Object.fromEntries(SETTING_NAMES.map((name) => [name, settingSchema(name)]));
  return { $schema: DRAFT, title: "Sideflow settings", ...record("The file given to --config.", {}, fields) };
}

function settingSchema(name: SettingName): Schema {
  const { help, value, default: written }: Setting = SETTINGS[name];
  const { $schema, ...schema } = z.toJSONSchema(SCHEMAS[SETTINGS[name].type], { io: "input", target: "draft-7" });
  const others = value ? `${flagOf(name)} or ${variableOf(name)}` : variableOf(name);
  const isText = written === undefined || schema.type === undefined || schema.type === "string";
  return {
    ...schema,
    description: `${help.replace(/^./, (first) => first.toUpperCase()).replace(" (repeatable)", "")}. Also ${others}.`,
    default: isText ? written : JSON.parse(written),
  };
}
