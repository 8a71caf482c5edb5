/** A browser on this machine can reach loopback, so a listener there is not safe from the pages that it shows. */
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { Refusal } from "../core/errors.js";

/** Refuses a name that somebody else's DNS may have pointed here. An IP address cannot be pointed anywhere. */
export function checkHost({ headers: { host = "" } }: IncomingMessage, allowedHosts: readonly string[]): void {
  const name = host
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
  if (name === "localhost" || isIP(name) || allowedHosts.some((allowed) => allowed.toLowerCase() === name)) return;
  const message = `The host name ${JSON.stringify(name)} is not in the sidecar's allowedHosts`;
  throw new Refusal("forbidden", "HOST_NOT_ALLOWED", message);
}

/** Refuses what a page of another origin sent. Pages cannot set these headers, and other clients leave them out. */
export function checkOrigin({ headers }: IncomingMessage): void {
  const { host = "", origin, "sec-fetch-site": site = "none" } = headers;
  const isOwnOrigin = origin === undefined || origin.replace(/^https?:\/\//, "") === host.toLowerCase();
  if (isOwnOrigin && (site === "none" || site === "same-origin")) return;
  throw new Refusal("forbidden", "CROSS_ORIGIN", "A web page of another origin cannot call the sidecar");
}
