import type { VNode } from "preact";
import { useFilter } from "../data/route.js";

interface Props {
  /** Of the filter in the address. */
  readonly name: string;
  readonly label: string;
  /** The text for each value. The empty value is the default. */
  readonly options: readonly (readonly [value: string, text: string])[];
}

export function Choice({ name, label, options }: Props): VNode {
  const [chosen, choose] = useFilter(name);
  const value = options.some(([known]) => known === chosen) ? chosen : "";
  return (
    <select aria-label={label} value={value} onInput={({ currentTarget }) => choose(currentTarget.value)}>
      {options.map(([known, text]) => (
        <option key={known} value={known}>
          {text}
        </option>
      ))}
    </select>
  );
}
