import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ada } from "../data/format.js";
import { DAY_MS, type Flow, type Period, roundedUp } from "./flows.js";

const MOST_LABELS = 7;

/** What came in rises from the middle line, and what went out hangs from it, on one scale. */
export function Chart({ flows, period, startMs }: { flows: readonly Flow[]; period: Period; startMs: number }): VNode {
  const [pointed, point] = useState<number>();
  const amounts = flows.flatMap(({ inLovelace, outLovelace }) => [inLovelace, outLovelace]);
  const top = roundedUp(amounts.sort((one, other) => Number(other - one))[0] ?? 0n);
  const labelEvery = Math.ceil(flows.length / MOST_LABELS);
  const bar = (look: string, lovelace: bigint): VNode => (
    <span class={look}>
      {lovelace > 0n && <span style={{ height: `${Number((1_000n * lovelace) / top) / 10}%` }} />}
    </span>
  );
  const steps = flows.map((flow, step) => {
    const label = labelOf(startMs + step * period.stepMs, period);
    return { ...flow, label, text: `${label}: ${ada(flow.inLovelace)} in, ${ada(flow.outLovelace)} out` };
  });
  return (
    <figure class="chart">
      <div class="scale" aria-hidden>
        <span>{ada(top)} in</span>
        <span>{ada(top)} out</span>
      </div>
      <div class="plot" onPointerLeave={({ pointerType }) => pointerType === "mouse" && point(undefined)}>
        {steps.map(({ label, text, inLovelace, outLovelace }, step) => (
          <div key={label} role="img" aria-label={text} onPointerEnter={() => point(step)}>
            {bar("in", inLovelace)}
            {bar("out", outLovelace)}
            <small>{step % labelEvery === 0 && label}</small>
          </div>
        ))}
      </div>
      <figcaption class="meta">
        {steps[pointed ?? -1]?.text ??
          `Ada by the ${period.stepMs === DAY_MS ? "day" : "hour"}, in UTC. Point at a bar for its amounts.`}
      </figcaption>
    </figure>
  );
}

function labelOf(timeMs: number, { stepMs }: Period): string {
  const time = new Date(timeMs);
  if (stepMs < DAY_MS) return time.toISOString().slice(11, 16);
  return time.toLocaleDateString("en-US", { timeZone: "UTC", month: "short", day: "numeric" });
}
