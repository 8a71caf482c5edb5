/** Turns what a person typed into a task's output. Numbers and JSON are sent as they were typed. */
import type { OutputField } from "../../../gen/ts/sideflow/v1/common_pb.js";

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

type Field = Pick<OutputField, "name" | "type">;

/** Empty if the text will do. */
export function faultOf({ type }: Field, text: string): string {
  if (text.trim() === "") return "";
  if (type === "number" && !NUMBER.test(text.trim())) return "Enter a number such as 42 or 2.5, with no separators.";
  return type === "object" && !isStructure(text) ? "Enter a JSON object or array." : "";
}

/** A field that was left blank is left out. */
export function answerJson(fields: readonly Field[], textOf: (index: number) => string): string {
  const members = fields.flatMap(({ name, type }, index) => {
    const text = textOf(index);
    const json = ["number", "boolean", "object"].includes(type) ? text.trim() : JSON.stringify(text);
    return text.trim() === "" ? [] : `${JSON.stringify(name)}:${json}`;
  });
  return `{${members.join(",")}}`;
}

function isStructure(text: string): boolean {
  try {
    return JSON.parse(text) instanceof Object;
  } catch {
    return false;
  }
}
