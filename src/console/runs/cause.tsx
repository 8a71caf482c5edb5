import type { VNode } from "preact";
import type { Run } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { abridged } from "../data/format.js";
import { runHref } from "../data/route.js";
import { troubleOf } from "./standing.js";

/** What went wrong with a run, and a link to the descendant in which that arose. */
export function Cause({ run, class: name }: { run: Run; class: string }): VNode {
  const [trouble, originId] = [troubleOf(run), run.attention?.runId ?? run.id];
  return (
    <>
      {trouble && <p class={name}>{trouble}</p>}
      {originId !== run.id && <a href={runHref(originId)}>Arose in {abridged(originId)}</a>}
    </>
  );
}
