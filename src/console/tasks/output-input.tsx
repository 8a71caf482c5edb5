import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { OutputField } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { indented, plainText } from "../data/json-text.js";
import { escaped } from "../data/readable.js";
import { faultOf } from "./answer.js";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** The control for one declared output. The form finds its text under `name`. */
export function OutputInput({ field, name }: { field: OutputField; name: string }): VNode {
  const { type, widget, required, options, defaultValueJson = "null" } = field;
  const [text, setText] = useState(plainText(type === "object" ? indented(defaultValueJson) : defaultValueJson));
  const caption = (
    <>
      {field.label ?? field.name} {!required && <small>optional</small>}
    </>
  );
  const hint = field.description && <small class="line">{field.description}</small>;
  // An unticked box would pass for a "no" that nobody gave, so a person has to choose.
  if (type === "boolean") {
    const choices = Object.entries({ Yes: "true", No: "false", ...(!required && { "No answer": "" }) });
    return (
      <fieldset class="field">
        <legend>{caption}</legend>
        {hint}
        {choices.map(([label, value]) => (
          <label key={label} class="choice">
            <input
              type="radio"
              {...{ name, value, required }}
              checked={text === value}
              onChange={() => setText(value)}
            />
            {label}
          </label>
        ))}
      </fieldset>
    );
  }
  function onInput({ currentTarget }: { currentTarget: Control }): void {
    currentTarget.setCustomValidity(faultOf(field, currentTarget.value));
    setText(currentTarget.value);
  }
  const control = { id: name, name, required, value: text, onInput };
  return (
    <div class="field">
      <label for={name}>{caption}</label>
      {hint}
      {widget === "select" && options.length > 0 ? (
        <select {...control}>
          <option value="">Choose…</option>
          {options.map(({ label, value = "" }) => (
            <option key={value} value={value}>
              {label || value}
            </option>
          ))}
        </select>
      ) : widget === "textarea" ? (
        <textarea {...control} rows={4} class={type === "object" ? "code" : ""} spellcheck={type !== "object"} />
      ) : (
        // A number input would round what is typed.
        <input {...control} type="text" autocomplete="off" />
      )}
      {escaped(text) !== text && <small class="line toned warning">It has hidden characters: {text}</small>}
    </div>
  );
}
