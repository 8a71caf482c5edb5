import type { VNode } from "preact";
import { href } from "../data/route.js";

export function WalletLink({ fromRef }: { fromRef: string }): VNode {
  return <a href={href("wallet", { ref: fromRef })}>{fromRef}</a>;
}
