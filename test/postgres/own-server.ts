import { onTestFinished } from "vitest";
import { startPostgres } from "../../bench/systems/postgres.js";
import { scratchFolder } from "../support/process.js";

/** A server that the test may stop: with SIGINT in good order, or with SIGQUIT as in a crash. */
export async function startOwnServer(settings, primaryUrl) {
  let { server, url, startAgain } = await startPostgres(scratchFolder(), settings, primaryUrl);
  onTestFinished(() => server.stop("SIGQUIT"));
  return {
    url,
    stop: (signal) => server.stop(signal),
    async start() {
      server = await startAgain();
    },
  };
}
