/** Small pieces that show one value. */
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { nowMs } from "../data/changes.js";
import { digits, relativeTime } from "../data/format.js";
import { indented } from "../data/json-text.js";

export type Tone = "good" | "busy" | "warning" | "danger" | "quiet";

/** Laying out megabytes of text would freeze the page. */
const SHOWN_CHARACTERS = 20_000;

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Time({ at, isExact }: { at: Timestamp | number | undefined; isExact?: boolean }): VNode | null {
  const ms = typeof at === "object" ? timestampMs(at) : at;
  const relativeNow = (): string => relativeTime((ms ?? 0) - nowMs());
  const [, show] = useState(relativeNow);
  // Nothing is read while nothing changes, but "5 s ago" still grows old.
  useEffect(() => {
    const timer = setInterval(() => show(relativeNow()), 1_000);
    return () => clearInterval(timer);
  }, [ms]);
  if (ms === undefined) return null;
  const iso = new Date(ms).toISOString();
  const exact = `${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC`;
  const relative = relativeNow();
  return (
    <time dateTime={iso} title={isExact ? relative : exact}>
      {isExact ? exact : relative}
    </time>
  );
}

/** A hash, an address or an id, in full. One click selects it all. */
export function Id({ children }: { children: ComponentChildren }): VNode {
  return <code class="id">{children}</code>;
}

export function Source({ text }: { text: string }): VNode {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > SHOWN_CHARACTERS;
  return (
    <>
      <pre>{isCut ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}</pre>
      {isCut && (
        <button type="button" onClick={() => setWhole(true)}>
          Show all {digits(text.length)} characters
        </button>
      )}
    </>
  );
}

export function Json({ text }: { text: string }): VNode {
  return <Source text={useMemo(() => indented(text), [text])} />;
}

/** Terms with their values. Those without a value are left out. */
export function Facts({ of }: { of: readonly (readonly [string, ComponentChildren])[] }): VNode {
  const given = of.filter(([, value]) => value);
  return (
    <dl class="facts">
      {given.map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
