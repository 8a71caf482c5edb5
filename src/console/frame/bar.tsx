import type { VNode } from "preact";
import { api } from "../data/api.js";
import { digits } from "../data/format.js";
import { useLive } from "../data/live.js";
import { href, type Screen } from "../data/route.js";
import { useRunCount } from "../runs/run-rows.js";
import { SearchBox } from "../search/search-box.js";
import { signOut, useSession } from "../session.js";
import { AWAITING_SIGNATURES } from "../signatures/signatures-screen.js";

/** Each section with its label, and then the screens that belong to it. */
const SECTIONS: readonly (readonly [Screen, string, ...Screen[]])[] = [
  ["runs", "Runs", "run"],
  ["tasks", "Tasks"],
  ["signatures", "Signatures"],
  ["wallets", "Wallets", "wallet", "hold"],
  ["schedules", "Schedules"],
  ["hosts", "Hosts"],
];

const COUNT_GAP_MS = 1_000;

export function Bar({ screen }: { screen: string }): VNode {
  const { tokenName, role } = useSession();
  const counts: Partial<Record<Screen, bigint>> = {
    tasks: useLive("tasks", (signal) => api.workflows.countTasks({}, { signal }), COUNT_GAP_MS).value?.count,
    signatures: useRunCount(AWAITING_SIGNATURES),
  };
  return (
    <header class="bar">
      <div>
        <span class="brand">
          <img src="console/icon.svg" alt="" width={24} height={24} /> Sideflow
        </span>
        <nav>
          {SECTIONS.map(([section, label, ...others]) => (
            <a key={section} href={href(section)} aria-current={[section, ...others].some((it) => it === screen)}>
              {label} {counts[section] ? <span class="badge busy">{digits(counts[section])}</span> : null}
            </a>
          ))}
        </nav>
        <SearchBox />
        {tokenName && (
          <div class="who">
            <small title={`${tokenName} · ${role}`}>
              {tokenName} · {role}
            </small>
            <button type="button" onClick={signOut}>
              Sign out
            </button>
          </div>
        )}
      </div>
    </header>
  );
}
