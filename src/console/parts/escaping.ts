import { options } from "preact";
import { escaped } from "../data/readable.js";

/** Escapes the controls in every text that the page shows, so that no screen can forget to. */
export function escapeAllText(): void {
  const { vnode: next } = options;
  options.vnode = (vnode) => {
    const node: { type: unknown; props: unknown } = vnode;
    if (node.type === null && typeof node.props === "string") node.props = escaped(node.props);
    next?.(vnode);
  };
}
