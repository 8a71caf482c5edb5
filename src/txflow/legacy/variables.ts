/** The `${name}` placeholders of a legacy document. */
import { isArray, isObject, type JsonObject } from "../../core/json/value.js";
import { writeJson } from "../../core/json/write.js";
import { LIMITS } from "../../core/limits.js";
import type { Finding } from "../document/findings.js";
import { show } from "../document/show.js";
import { findString, replaceStrings, valueAt } from "../document/tree.js";

const PLACEHOLDER = /\$\{([^{}]+)\}/g;
const ANY_PLACEHOLDER = new RegExp(PLACEHOLDER.source);
const WHOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

export function hasPlaceholder(value: JsonObject): boolean {
  return findString(value, ANY_PLACEHOLDER) !== undefined;
}

/** Puts in the values of `flow.variables`. With none declared, placeholders stay as they are. */
export function substituteVariables(root: JsonObject): { readonly value: JsonObject; readonly findings: Finding[] } {
  const variables = valueAt(root, ["flow", "variables"]);
  const findings: Finding[] = [];
  if (!isObject(variables) || variables.size === 0) return { value: root, findings };
  let addedLength = 0;
  const value = replaceStrings(root, [], (text, at) => {
    if (at[0] === "flow" && at[1] === "variables") return text;
    const fail = (code: string, problem: string): string => {
      findings.push({ code, path: [], at, message: `The document ${problem}` });
      return "";
    };
    const replaced = text.replace(PLACEHOLDER, (_, name: string) => {
      const variable = variables.get(name) ?? null;
      if (variable === null || isObject(variable) || isArray(variable)) {
        return fail(
          "TXFLOW_PARSE_ERROR",
          `uses ${show(name)}, for which flow.variables has no text, number or boolean`,
        );
      }
      const written = typeof variable === "string" ? variable : writeJson(variable);
      addedLength += written.length;
      if (addedLength > LIMITS.documentBytes) {
        return fail("TXFLOW_DOCUMENT_TOO_LARGE", `takes what variables add past ${LIMITS.documentBytes} characters`);
      }
      if (!ANY_PLACEHOLDER.test(written)) return written;
      return fail("TXFLOW_PARSE_ERROR", `uses ${show(name)}, which holds a placeholder itself; variables do not nest`);
    });
    const [, name] = WHOLE_PLACEHOLDER.exec(text) ?? [];
    return name === undefined || findings.length > 0 ? replaced : (variables.get(name) ?? null);
  });
  return { value, findings };
}

export function checkNoExpression(root: JsonObject): Finding[] {
  const at = findString(root, /\$\{\{/);
  const message = "`${{ … }}` is for portable documents, which have an api_version; a legacy one writes `${name}`";
  return at ? [{ code: "TXFLOW_EXPRESSION_SYNTAX", path: [], at, message }] : [];
}
