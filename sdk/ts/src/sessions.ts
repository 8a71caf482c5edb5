import type { ClientHttp2Stream } from "node:http2";
import { Http2SessionManager } from "@connectrpc/connect-node";

/** How long the sidecar has to answer a ping. */
export const PING_TIMEOUT_MS = 10_000;

/** Closes two gaps in the library, through each of which a process could end in the middle of a call. */
export class Sessions extends Http2SessionManager {
  override async request(...request: Parameters<Http2SessionManager["request"]>): Promise<ClientHttp2Stream> {
    // A call on a quiet connection first waits for a ping. If the last stream closes meanwhile, the library lets go of
    // the connection, and Node.js would exit for want of anything to wait for.
    const stayAlive = setTimeout(ignore, PING_TIMEOUT_MS);
    const stream = await super.request(...request).finally(() => clearTimeout(stayAlive));
    // A broken connection fails its calls first, and reports its own error later. If another call comes in between, the
    // library has stopped listening by then, and an error that nobody hears ends the process.
    if (stream.session?.listenerCount("error", ignore) === 0) stream.session.on("error", ignore);
    return stream;
  }
}

function ignore(): void {}
