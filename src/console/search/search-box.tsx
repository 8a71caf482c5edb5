import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { go, href, useRoute } from "../data/route.js";

const TYPING_PAUSE_MS = 300;

/** It searches as one types. The key `/` leads to it from anywhere. */
export function SearchBox(): VNode {
  const { screen, query } = useRoute();
  const searched = screen === "search" ? (query.get("for") ?? "") : "";
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  function search(): void {
    const text = input.current?.value ?? "";
    setTyped(undefined);
    if (text !== searched) go(href("search", { for: text }), screen === "search" ? "replace" : "assign");
  }
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
      event.preventDefault();
      input.current?.select();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <search>
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search id, name, address or hash"
        autocomplete="off"
        spellcheck={false}
        value={typed ?? searched}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => key === "Enter" && search()}
      />
    </search>
  );
}
