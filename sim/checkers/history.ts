import { isArray, isObject, type Json } from "../../src/core/json/value.js";
import type { View } from "../world/facts.js";

export interface Visit {
  readonly nodeId: string;
  readonly output?: Json;
  /** Names the answer, completion or message that ended it. */
  readonly token?: string;
}

/** A workflow's visits. Each has its index as its id. */
export function historyOf(view: View | undefined): Visit[] {
  const history = view?.instance?.get("history");
  return (isArray(history) ? history : []).filter(isObject).map((entry) => {
    const output = entry.get("output");
    const token = isObject(output) ? output.get("token") : undefined;
    return { nodeId: String(entry.get("nodeId")), output, token: token?.toString() };
  });
}

export interface Settings {
  readonly approvals?: { readonly required: number };
  readonly shows?: string;
  readonly until?: string;
}

/** Each node's `config.sideflow`, if the text is a workflow's document. */
export function settingsIn(text: string): Map<string, Settings> {
  const { nodes = [] }: { nodes?: { id: string; config?: { sideflow?: Settings } }[] } = JSON.parse(text);
  return new Map(nodes.map(({ id, config }) => [id, config?.sideflow ?? {}]));
}
