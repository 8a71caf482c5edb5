import { render, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { failureOf } from "./data/api.js";
import { followAddress, href, useRoute } from "./data/route.js";
import { Notices } from "./frame/notices.js";
import { HostsScreen } from "./hosts.js";
import { escapeAllText } from "./parts/escaping.js";
import { Alert, Empty } from "./parts/layout.js";
import { RunScreen } from "./runs/run-screen.js";
import { RunsScreen } from "./runs/runs-screen.js";
import { SignedIn, signOut, useSession } from "./session.js";
import { TasksScreen } from "./tasks/tasks-screen.js";

const SECTIONS = [
  ["runs", "Runs"],
  ["tasks", "Tasks"],
  ["hosts", "Hosts"],
] as const;

function Console(): VNode {
  const { screen, query } = useRoute();
  const { tokenName, role } = useSession();
  const main = useRef<HTMLElement>(null);
  const place = `${screen} ${query.get("id")}`;
  // As a page load would, so that the keyboard and screen readers begin at the new screen.
  useLayoutEffect(() => {
    main.current?.focus();
    scrollTo(0, 0);
  }, [place]);
  return (
    <>
      <header class="bar">
        <div>
          <span class="brand">
            <img src="console/icon.svg" alt="" width={24} height={24} /> Sideflow
          </span>
          <nav>
            {SECTIONS.map(([section, label]) => (
              <a key={section} href={href(section)} aria-current={section.startsWith(screen)}>
                {label}
              </a>
            ))}
          </nav>
          {tokenName && (
            <div class="who">
              <small>
                {tokenName} · {role}
              </small>
              <button type="button" onClick={signOut}>
                Sign out
              </button>
            </div>
          )}
        </div>
      </header>
      <Notices />
      <main ref={main} tabIndex={-1}>
        <Screen key={place} screen={screen} query={query} />
      </main>
    </>
  );
}

function Screen({ screen, query }: ReturnType<typeof useRoute>): VNode {
  // Otherwise a screen that failed to draw would keep its last picture, and pass for live.
  const [fault] = useErrorBoundary((error) => reportError(error));
  if (fault) return <Alert failure={{ message: `The console cannot show this: ${failureOf(fault).message}` }} />;
  switch (screen) {
    case "runs":
      return <RunsScreen query={query} />;
    case "run":
      return <RunScreen runId={query.get("id") ?? ""} />;
    case "tasks":
      return <TasksScreen query={query} />;
    case "hosts":
      return <HostsScreen />;
    default:
      return <Empty title="There is no such screen" />;
  }
}

escapeAllText();
followAddress();
render(
  <SignedIn>
    <Console />
  </SignedIn>,
  document.body,
);
