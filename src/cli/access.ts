/** From settings to who may reach a sidecar, and to what a command shows one. */
import { BlockList, isIPv6 } from "node:net";
import { createSecureContext } from "node:tls";
import type { ConnectOptions } from "../../sdk/ts/src/client.js";
import { type Address, formatAddress } from "../api/address.js";
import type { Tls } from "../api/listen.js";
import type { Token } from "../api/tokens.js";
import { messageOf } from "../core/errors.js";
import { readTextFile } from "./files.js";
import { Misuse } from "./io.js";
import { readTokensFile, type Settings } from "./settings/load.js";
import type { SidecarOptions } from "./sidecar.js";

type Access = Pick<SidecarOptions, "tokens" | "tls" | "allowedHosts" | "socketMode">;

const SOCKET_MODES = { owner: 0o600, group: 0o660 } as const;

export function serverAccess(settings: Settings): Access {
  const tokens = tokensOf(settings);
  const exposed = [settings.grpc, settings.http].find((address) => address && !isLocal(address));
  if (exposed && !tokens && !settings.allowUnauthenticated) {
    throw new Misuse(
      `${formatAddress(exposed)} is beyond loopback, and whoever reaches it could move money. ` +
        "Set tokensFile, or --allow-unauthenticated true if something else keeps callers out",
    );
  }
  const { allowedHosts, socketAccess } = settings;
  return { tokens, tls: serverTls(settings), allowedHosts, socketMode: SOCKET_MODES[socketAccess] };
}

export function clientAccess(settings: Settings): Pick<ConnectOptions, "token" | "tls"> {
  const { tokenFile, useTls, serverCa, clientCert, clientKey } = settings;
  const token = tokenFile === undefined ? settings.token : readTextFile(tokenFile).trim();
  if (token !== undefined && !/^[!-~]+$/.test(token)) throw new Misuse("The token must be one word of ASCII");
  const identity = readIdentity("clientCert and clientKey", clientCert, clientKey);
  const ca = readCertificates(serverCa);
  return { token, tls: useTls || ca || identity ? { ...identity, ca } : undefined };
}

function tokensOf({ tokens, tokensFile }: Settings): readonly Token[] | undefined {
  const all = [...(tokens ?? []), ...(tokensFile === undefined ? [] : readTokensFile(tokensFile))];
  const twin = all.find(({ token }, index) => all.findIndex((other) => other.token === token) < index);
  if (twin) throw new Misuse(`The token named "${twin.name}" is the same as an earlier one`);
  return all.length > 0 ? all : undefined;
}

function isLocal(address: Address): boolean {
  if ("socketPath" in address || address.host === "localhost") return true;
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return loopback.check(address.host, isIPv6(address.host) ? "ipv6" : "ipv4");
}

function serverTls({ tlsCert, tlsKey, tlsClientCa }: Settings): Tls | undefined {
  const identity = readIdentity("tlsCert and tlsKey", tlsCert, tlsKey);
  if (!identity && tlsClientCa !== undefined) throw new Misuse("tlsClientCa needs tlsCert and tlsKey");
  return identity && { ...identity, clientCa: readCertificates(tlsClientCa) };
}

function readIdentity(names: string, certPath?: string, keyPath?: string): { cert: string; key: string } | undefined {
  if (certPath === undefined && keyPath === undefined) return undefined;
  const cert = readCertificates(certPath);
  if (cert === undefined || keyPath === undefined) throw new Misuse(`Set both ${names}, or neither`);
  const key = readTextFile(keyPath);
  try {
    // An empty key would be taken for none.
    createSecureContext({ cert, key: Buffer.from(key) });
  } catch (error) {
    throw new Misuse(`${certPath} and ${keyPath} are not a certificate and its key in PEM: ${messageOf(error)}`);
  }
  return { cert, key };
}

/** Node.js takes an empty list of authorities to mean all the public ones. */
function readCertificates(path: string | undefined): string | undefined {
  const text = path === undefined ? undefined : readTextFile(path);
  if (text?.includes("-----BEGIN CERTIFICATE-----") === false) throw new Misuse(`${path} holds no certificate in PEM`);
  return text;
}
