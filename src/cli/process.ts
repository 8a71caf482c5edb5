/** Connects the command line to the real process: its arguments, streams, signals and exit status. */
import { main } from "./main.js";

export async function runProcess(): Promise<never> {
  // A reader such as `head` may leave early. Losing the log's reader is no reason to stop a sidecar.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.stderr.write(`sideflow: Cannot write the output: ${error.message}\n`);
    process.exit(error.code === "EPIPE" ? 0 : 1);
  });
  process.stderr.on("error", () => {});
  const { stdout, stderr, env } = process;
  const status = await main(process.argv.slice(2), { stdout, stderr, env, stopSignal, onServing });
  await Promise.all([stdout, stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))));
  process.exit(status);
}

function onServing(): void {
  void import("./heap.js").then(({ tuneHeap }) => tuneHeap());
}

/** Repeats are passed over, because under npm one Ctrl-C arrives twice. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stop.abort());
  return stop.signal;
}
