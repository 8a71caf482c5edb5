import { once } from "node:events";
import { lstatSync, rmSync } from "node:fs";
import { type AddressInfo, connect, type Server } from "node:net";
import { messageOf, Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/ports/log.js";
import { type Address, formatAddress } from "./address.js";
import type { Gate } from "./gate.js";

/** All in PEM. */
export interface Tls {
  readonly cert: string;
  readonly key: string;
  /** With it, a client needs a certificate that one of these authorities signed. */
  readonly clientCa?: string;
}

export interface ListenOptions {
  readonly gate: Gate;
  readonly log: Log;
  readonly tls?: Tls;
  /** Of a Unix socket's file. By default only its owner can connect. */
  readonly socketMode?: number;
  /** The names by which the HTTP port may be called, besides localhost and IP addresses. */
  readonly allowedHosts?: readonly string[];
}

export interface Listener {
  /** With the port that was bound, if 0 was asked for. */
  readonly address: Address;
  /** Takes no more calls, and resolves when those under way have ended. */
  close(): Promise<void>;
  /** Drops every connection. */
  destroy(): void;
}

/** Binds a server, and gives the address that it got. */
export async function listen(
  server: Server,
  address: Address,
  { socketMode = 0o600, log }: Pick<ListenOptions, "socketMode" | "log">,
): Promise<Address> {
  limitConnections(server, address, log);
  try {
    if ("socketPath" in address) {
      await removeDeadSocket(address.socketPath);
      await once(bindWithMode(server, address.socketPath, socketMode), "listening");
      return address;
    }
    await once(server.listen(address.port, address.host), "listening");
    return { ...address, port: (server.address() as AddressInfo).port };
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const reason = isTaken ? "the address is already in use" : messageOf(error);
    throw new Refusal("unavailable", "CANNOT_LISTEN", `Cannot listen on ${formatAddress(address)}: ${reason}`);
  }
}

/** One too many is closed at once, unread. Its client sees no reason, so the log gives it, though not for each of a flood. */
function limitConnections(server: Server, address: Address, log: Log): void {
  let dropped = 0;
  server.maxConnections = LIMITS.connections;
  server.on("drop", () => {
    if (!Number.isInteger(Math.log10(++dropped))) return;
    const message = `A port is at its limit of ${LIMITS.connections} connections, and closes new ones`;
    log.warn(message, { address: formatAddress(address), dropped });
  });
}

/** Changing the mode afterwards would leave a moment in which anyone could connect, and stay connected. */
function bindWithMode(server: Server, path: string, mode: number): Server {
  const umask = process.umask(0o777 & ~mode);
  try {
    return server.listen(path);
  } finally {
    process.umask(umask);
  }
}

/** A killed process leaves its socket file behind. One that somebody still answers on is left alone. */
async function removeDeadSocket(path: string): Promise<void> {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSocket()) return;
  const probe = connect(path);
  try {
    await once(probe, "connect");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ECONNREFUSED") rmSync(path);
  } finally {
    probe.destroy();
  }
}
