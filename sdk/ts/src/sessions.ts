import type { ClientHttp2Stream } from "node:http2";
import { Http2SessionManager } from "@connectrpc/connect-node";

/**
 * A broken connection fails its calls first, and reports its own error later. If another call comes in between, the
 * library has stopped listening by then, and an error that nobody hears ends the process.
 */
export class Sessions extends Http2SessionManager {
  override async request(...request: Parameters<Http2SessionManager["request"]>): Promise<ClientHttp2Stream> {
    const stream = await super.request(...request);
    if (stream.session?.listenerCount("error", ignore) === 0) stream.session.on("error", ignore);
    return stream;
  }
}

function ignore(): void {}
