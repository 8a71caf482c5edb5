import { render, type VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { failureOf } from "./data/api.js";
import { followAddress, type Route, useRoute } from "./data/route.js";
import { Bar } from "./frame/bar.js";
import { Notices } from "./frame/notices.js";
import { HostsScreen } from "./hosts.js";
import { escapeAllText } from "./parts/escaping.js";
import { Alert, Empty } from "./parts/layout.js";
import { HoldScreen } from "./restore/hold-screen.js";
import { RunScreen } from "./runs/run-screen.js";
import { RunsScreen } from "./runs/runs-screen.js";
import { SchedulesScreen } from "./schedule/schedules-screen.js";
import { SearchScreen } from "./search/search-screen.js";
import { SignedIn } from "./session.js";
import { SignaturesScreen } from "./signatures/signatures-screen.js";
import { TasksScreen } from "./tasks/tasks-screen.js";
import { WalletScreen } from "./wallets/wallet-screen.js";
import { WalletsScreen } from "./wallets/wallets-screen.js";

function Console(): VNode {
  const { screen, query } = useRoute();
  const main = useRef<HTMLElement>(null);
  const place = `${screen} ${query.get("id") ?? query.get("ref")}`;
  // As a page load would, so that the keyboard and screen readers begin at the new screen.
  useLayoutEffect(() => {
    // A search opens its screen while its text is still being typed.
    if (screen !== "search") main.current?.focus();
    scrollTo(0, 0);
  }, [place]);
  return (
    <>
      <Bar screen={screen} />
      <Notices />
      <main ref={main} tabIndex={-1}>
        <Screen key={place} screen={screen} query={query} />
      </main>
    </>
  );
}

function Screen({ screen, query }: Route): VNode {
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
    case "search":
      return <SearchScreen query={query} />;
    case "signatures":
      return <SignaturesScreen />;
    case "wallets":
      return <WalletsScreen />;
    case "wallet":
      return <WalletScreen walletRef={query.get("ref") ?? ""} />;
    case "hold":
      return <HoldScreen />;
    case "schedules":
      return <SchedulesScreen />;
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
