/** The frames that screens are made of. */
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../data/api.js";
import type { Live, Paged } from "../data/live.js";
import { Time } from "./text.js";

export function Title({ children }: { children: string }): VNode {
  useEffect(() => {
    document.title = `${children} · Sideflow`;
  }, [children]);
  return <h1>{children}</h1>;
}

export function Card(props: { title: string; tools?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

/** Its content is made, and reads what it needs, only while it is open. */
export function Fold(props: { summary: ComponentChildren; class?: string; children: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class={props.class} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children}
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

export function Pager(props: Pick<Paged<unknown>, "pageNumber" | "back" | "forward">): VNode {
  const { pageNumber, back, forward } = props;
  // A button that is disabled, or gone while its page loads, would drop the keyboard's focus.
  return (
    <div class="pager" hidden={!back && !forward}>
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
