import type { VNode } from "preact";
import { outage, paymentsHeld, takesWrites } from "../data/changes.js";
import { href } from "../data/route.js";
import { useShared } from "../data/shared.js";
import { Time } from "../parts/text.js";

/** What holds for every screen. It stays in view however the page is scrolled. */
export function Notices(): VNode {
  const [silence, isWritable, isHeld] = [useShared(outage), useShared(takesWrites), useShared(paymentsHeld)];
  return (
    <div class="notices">
      {silence && (
        <p class="danger stale" role="alert">
          <strong>Not live.</strong> {silence.message.replace(/\.?$/, ".")} This is how things stood at{" "}
          <Time at={silence.lastHeardMs} isExact />.
        </p>
      )}
      {!isWritable && (
        <p class="danger" role="alert">
          <strong>The store takes no writes.</strong> No run can go on until it does.
        </p>
      )}
      {isHeld && (
        <p class="warning">
          <strong>All payments are held after a restore.</strong> <a href={href("hold")}>See the hold</a>
        </p>
      )}
    </div>
  );
}
