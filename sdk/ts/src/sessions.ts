import type { ClientHttp2Stream, Http2Session } from "node:http2";
import { Http2SessionManager } from "@connectrpc/connect-node";

/** How long the sidecar has to answer a ping. */
export const PING_TIMEOUT_MS = 10_000;

/** With the usual 64 KiB, a full message of callbacks or results would wait halfway for a sidecar that is busy. */
const WINDOW_BYTES = 1024 * 1024;

/** Closes two gaps in the library, through each of which a process could end in the middle of a call. */
export class Sessions extends Http2SessionManager {
  override async request(...request: Parameters<Http2SessionManager["request"]>): Promise<ClientHttp2Stream> {
    // A call on a quiet connection first waits for a ping. If the last stream closes meanwhile, the library lets go of
    // the connection, and Node.js would exit for want of anything to wait for.
    const stayAlive = setTimeout(ignore, PING_TIMEOUT_MS);
    const stream = await super.request(...request).finally(() => clearTimeout(stayAlive));
    if (stream.session?.listenerCount("error", ignore) === 0) prepare(stream.session);
    return stream;
  }
}

function prepare(session: Http2Session): void {
  // A broken connection fails its calls first, and reports its own error later. If another call comes in between, the
  // library has stopped listening by then, and an error that nobody hears ends the process.
  session.on("error", ignore);
  session.settings({ initialWindowSize: WINDOW_BYTES });
  session.setLocalWindowSize(WINDOW_BYTES);
}

function ignore(): void {}
