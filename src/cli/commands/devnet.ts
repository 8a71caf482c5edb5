import { formatAddress } from "../../api/address.js";
import { Refusal } from "../../core/errors.js";
import { serveDevnet } from "../../devnet/server.js";
import { startDevnet } from "../devnet.js";
import { causeOf } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse, untilAborted } from "../io.js";
import { loadSettings } from "../settings/load.js";

export async function devnet(invocation: Invocation): Promise<ExitStatus> {
  const settings = loadSettings(invocation);
  const address = settings.devnetHttp;
  if ("socketPath" in address) throw new Misuse("The devnet is reached by URL, so it needs HOST:PORT, not a socket");
  const stop = invocation.io.stopSignal();
  const { chain } = startDevnet(settings);
  try {
    const server = await serveDevnet(chain, address).catch((error: unknown) => {
      if (error instanceof Refusal) throw new Misuse(error.message);
      throw new Refusal(
        "unavailable",
        "CANNOT_LISTEN",
        `Cannot listen on ${formatAddress(address)}: ${causeOf(error)}`,
      );
    });
    invocation.output.print([`The devnet is ready: http=${server.url.replace("http://", "")}`]);
    await untilAborted(stop);
    await server.close();
    return EXIT.success;
  } finally {
    chain.close();
  }
}
