import { Refusal } from "../core/errors.js";

export type Address = { readonly host: string; readonly port: number } | { readonly socketPath: string };

/** Reads `HOST:PORT`, `[IPV6]:PORT`, `unix:PATH`, or a port alone, which is on loopback. */
export function parseAddress(text: string): Address {
  const socketPath = /^unix:(?:\/\/)?(.+)$/.exec(text)?.[1];
  if (socketPath) return { socketPath };
  const [, ipv6, host, port] = /^(?:(?:\[(.+)\]|([^:/]*)):)?(\d{1,5})$/.exec(text) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw new Refusal("invalid", "INVALID_ADDRESS", `"${text}" is not an address; write HOST:PORT or unix:PATH`);
  }
  return { host: ipv6 || host || "127.0.0.1", port: Number(port) };
}

export function formatAddress(address: Address): string {
  if ("socketPath" in address) return `unix:${address.socketPath}`;
  return `${address.host.includes(":") ? `[${address.host}]` : address.host}:${address.port}`;
}
