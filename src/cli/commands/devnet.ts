import { type Address, formatAddress } from "../../api/address.js";
import { Refusal } from "../../core/errors.js";
import { type DevnetServer, serveDevnet } from "../../devnet/server.js";
import { startDevnet } from "../devnet.js";
import { causeOf } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, untilAborted } from "../io.js";
import { loadSettings } from "../settings/load.js";

export async function devnet(invocation: Invocation): Promise<ExitStatus> {
  const settings = loadSettings(invocation);
  const stop = invocation.io.stopSignal();
  const { chain } = startDevnet(settings);
  const servers = new Map<string, DevnetServer>();
  try {
    servers.set("http", await listen(settings.devnetHttp, (address) => serveDevnet(chain, address)));
    if (settings.devnetUtxorpc) {
      const { serveUtxoRpc } = await import("../../devnet/utxorpc/server.js");
      const { handlersOf } = await import("../../devnet/utxorpc/handlers.js");
      servers.set("utxorpc", await listen(settings.devnetUtxorpc, (at) => serveUtxoRpc(handlersOf(chain), at)));
    }
    const addresses = [...servers].map(([name, { url }]) => `${name}=${url.split("://")[1]}`);
    invocation.output.print([`The devnet is ready: ${addresses.join(" ")}`]);
    await untilAborted(stop);
    return EXIT.success;
  } finally {
    for (const server of servers.values()) await server.close();
    chain.close();
  }
}

async function listen(
  address: Address,
  serve: (address: { readonly host: string; readonly port: number }) => Promise<DevnetServer>,
): Promise<DevnetServer> {
  if ("socketPath" in address) throw new Misuse("The devnet is reached by URL, so it needs HOST:PORT, not a socket");
  return serve(address).catch((error: unknown) => {
    if (error instanceof Refusal) throw new Misuse(error.message);
    throw new Refusal("unavailable", "CANNOT_LISTEN", `Cannot listen on ${formatAddress(address)}: ${causeOf(error)}`);
  });
}
