import { isArray, isObject, type Json } from "../../src/core/json/value.js";
import type { View } from "../world/facts.js";

export interface Visit {
  readonly nodeId: string;
  readonly output?: Json;
  /** Names the answer, completion or message that ended it. */
  readonly token?: string;
  readonly isClosed: boolean;
  readonly outcome?: string;
  readonly item?: number;
  readonly itemCount?: number;
  /** For a compensation, the visit that it undoes. */
  readonly compensates?: number;
}

/** A workflow's visits. Each has its index as its id. */
export function historyOf(view: View | undefined): Visit[] {
  const history = view?.instance?.get("history");
  return (isArray(history) ? history : []).filter(isObject).map((entry) => {
    const output = entry.get("output") ?? undefined;
    const numberAt = (key: string): number | undefined => (entry.has(key) ? Number(entry.get(key)) : undefined);
    const token = isObject(output) ? output.get("token") : undefined;
    return {
      nodeId: String(entry.get("nodeId")),
      output,
      token: token?.toString(),
      isClosed: entry.get("completedOn") !== null,
      outcome: entry.get("outcome")?.toString(),
      item: numberAt("item"),
      itemCount: numberAt("itemCount"),
      compensates: numberAt("compensates"),
    };
  });
}

export function compensationStatusOf({ instance }: View): string | undefined {
  const standing = instance?.get("compensation");
  return isObject(standing) ? String(standing.get("status")) : undefined;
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
