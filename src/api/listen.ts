import { once } from "node:events";
import { chmodSync, lstatSync, rmSync } from "node:fs";
import { type AddressInfo, connect, type Server } from "node:net";
import { messageOf, Refusal } from "../core/errors.js";
import { type Address, formatAddress } from "./address.js";

export interface Listener {
  /** With the port that was bound, if 0 was asked for. */
  readonly address: Address;
  /** Takes no more calls, and resolves when those under way have ended. */
  close(): Promise<void>;
  /** Drops every connection. */
  destroy(): void;
}

/** Binds a server, and gives the address that it got. */
export async function listen(server: Server, address: Address): Promise<Address> {
  try {
    if ("socketPath" in address) {
      await removeDeadSocket(address.socketPath);
      await once(server.listen(address.socketPath), "listening");
      chmodSync(address.socketPath, 0o600);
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
