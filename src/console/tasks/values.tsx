import type { VNode } from "preact";
import { membersOf, plainText } from "../data/json-text.js";
import { namedValue } from "../data/readable.js";
import { Facts, Json } from "../parts/text.js";

const WORDS = new Map([
  ["true", "Yes"],
  ["false", "No"],
]);

/** A task's inputs or its answer, for a person to read. */
export function Values({ json }: { json: string }): VNode {
  return <Facts of={[...membersOf(json || "{}")].map(([name, value]) => [name, shown(name, value)])} />;
}

function shown(name: string, json: string): VNode {
  if (/^[[{]/.test(json)) return <Json text={json} />;
  return <bdi title={json}>{WORDS.get(json) ?? namedValue(name, plainText(json) || json)}</bdi>;
}
