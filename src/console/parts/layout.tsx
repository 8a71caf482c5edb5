/** The frames that screens are made of. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../data/api.js";
import { digits } from "../data/format.js";
import type { Live, Paging } from "../data/live.js";
import { escaped } from "../data/readable.js";
import { go, hrefWith, useRoute } from "../data/route.js";
import { Time } from "./text.js";

export function Title({ children }: { children: string }): VNode {
  useEffect(() => {
    document.title = `${escaped(children)} · Sideflow`;
  }, [children]);
  return <h1>{children}</h1>;
}

interface CardProps {
  readonly title: string;
  /** How many things its list has, on all pages. */
  readonly count?: number | bigint;
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Card(props: CardProps): VNode {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <h2>
          {props.title} <Count of={props.count} />
        </h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export function Count({ of }: { of?: number | bigint }): VNode | null {
  return of === undefined ? null : <span class="count">{digits(of)}</span>;
}

interface FoldProps {
  readonly summary: ComponentChildren;
  readonly class?: string;
  /** With a name, the address says whether it is open. */
  readonly name?: string;
  readonly children: ComponentChildren;
}

/** Its content is made, and reads what it needs, only while it is open. */
export function Fold({ summary, class: look, name, children }: FoldProps): VNode {
  const { query } = useRoute();
  const [isOpen, setOpen] = useState(name !== undefined && query.has(name));
  function toggle({ currentTarget: { open } }: { currentTarget: HTMLDetailsElement }): void {
    setOpen(open);
    if (name) go(hrefWith({ [name]: open ? "open" : "" }), "replace");
  }
  return (
    <details class={look} open={isOpen} onToggle={toggle}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Alert({ failure, children }: { failure: Failure; children?: ComponentChildren }): VNode {
  return (
    <p class="notice danger" role="alert">
      {failure.message} {children} {failure.code && <code>{failure.code}</code>}
    </p>
  );
}

export function Loaded<Value>(props: { live: Live<Value>; children: (value: Value) => ComponentChildren }): VNode {
  const { value, failure, readAtMs } = props.live;
  const age = readAtMs && (
    <>
      This is how things stood at <Time at={readAtMs} isExact />.
    </>
  );
  return (
    <>
      {failure && <Alert failure={failure}>{age}</Alert>}
      {value === undefined ? !failure && <p class="empty loading">Loading…</p> : props.children(value)}
    </>
  );
}

export function Pager({ pageNumber, first, back, forward }: Paging): VNode {
  // A button that is disabled, or gone while its page loads, would drop the keyboard's focus.
  return (
    <div class="pager" hidden={!back && !forward}>
      {first && pageNumber > 2 && (
        <button type="button" onClick={first}>
          First
        </button>
      )}
      <button type="button" aria-disabled={!back} onClick={back}>
        Previous
      </button>
      <span>Page {pageNumber}</span>
      <button type="button" aria-disabled={!forward} onClick={forward}>
        Next
      </button>
    </div>
  );
}

interface TableProps<Row> {
  readonly class?: string;
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => string;
  /** Each column's cell, by its heading. */
  readonly columns: Readonly<Record<string, (row: Row) => ComponentChildren>>;
}

/** On a phone each row becomes a stack of labelled cells. */
export function Table<Row>({ rows, keyOf, columns, class: name = "" }: TableProps<Row>): VNode {
  return (
    <table class={name}>
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** As a `ref`, it takes the keyboard, and the view, to an element when that appears. */
export function focus(element: HTMLElement | null): void {
  element?.focus();
}
