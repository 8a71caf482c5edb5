/** UTxO RPC servers in front of a devnet. Two of them have the habits that Dingo's and Dolos's sources show. */
import { Code, ConnectError } from "@connectrpc/connect";
import { onTestFinished } from "vitest";
import { UtxoRpcChain } from "../../../src/cardano/utxorpc/utxorpc-chain.js";
import { Devnet } from "../../../src/devnet/devnet.js";
import { handlersOf } from "../../../src/devnet/utxorpc/handlers.js";
import { serveUtxoRpc } from "../../../src/devnet/utxorpc/server.js";
import { FakeClock } from "../../support/fake-clock.js";

/** Each takes the devnet's own handlers, and gives those that differ. */
export const HABITS = {
  devnet: () => ({}),
  Dingo: (own, devnet) => ({
    fetchBlock({ ref: [{ hash, slot }] }) {
      if (hash.length === 0) throw new ConnectError("parsing block key: block blob key length 10", Code.Unknown);
      if (devnet.blocks.withHash(Buffer.from(hash).toString("hex"))?.slot !== Number(slot))
        throw new ConnectError("block not found", Code.Unknown);
      return own.fetchBlock({ ref: [{ hash }] });
    },
    dumpHistory(request) {
      const { block } = own.dumpHistory({ ...request, maxItems: request.maxItems + 1 });
      return { block: request.startToken ? block.slice(1) : block.slice(0, request.maxItems) };
    },
    readUtxos(request) {
      const reply = own.readUtxos(request);
      if (reply.items.length < request.keys.length) throw new ConnectError("utxo not found", Code.Unknown);
      return reply;
    },
    readMempool: () => ({ items: own.readMempool().items.map(({ nativeBytes }) => ({ nativeBytes })) }),
    submitTx: (request) =>
      own.submitTx(request).catch(({ code, rawMessage }) => {
        const said = code === Code.ResourceExhausted ? "mempool full: current size=1 bytes" : rawMessage;
        throw new ConnectError(`failed to add tx to mempool: ${said}`, Code.Unknown);
      }),
  }),
  Dolos: (own) => {
    const withEra = (block) => ({ ...block, nativeBytes: Buffer.concat([Uint8Array.of(0x82, 7), block.nativeBytes]) });
    return {
      readTip: async () => ({ tip: { ...(await own.readTip()).tip, height: 0n } }),
      fetchBlock: (request) => ({ block: own.fetchBlock(request).block.map(withEra) }),
      dumpHistory(request) {
        if (request.maxItems > 100) throw new ConnectError("max_items is too large", Code.InvalidArgument);
        return { block: own.dumpHistory(request).block.map(withEra) };
      },
      async readGenesis() {
        const reply = await own.readGenesis();
        reply.config.value.slotLength /= 1_000;
        return reply;
      },
      async *followTip(request, context) {
        const sent = [];
        const actions = own.followTip(request, context);
        yield { action: { case: "reset", value: { ...request.intersect[0], height: 0n } } };
        for await (const { action } of actions) {
          if (action.case === "apply") {
            sent.push(action.value);
            yield { action: { case: "apply", value: withEra(action.value) } };
            continue;
          }
          while (sent.at(-1)?.chain.value.header.height > action.value.height)
            yield { action: { case: "undo", value: withEra(sent.pop()) } };
          if (sent.length === 0) yield { action };
        }
      },
    };
  },
};

/** `calls` lists the methods that were called. Each of `changes` is as a habit is, and is laid over those before it. */
export async function serve(devnet, ...changes) {
  const { query, submit, sync } = handlersOf(devnet);
  const handlers = { ...query, ...submit, ...sync };
  for (const change of changes) Object.assign(handlers, change({ ...handlers }, devnet));
  const calls = [];
  const counted = Object.fromEntries(
    Object.entries(handlers).map(([name, handler]) => [
      name,
      (...args) => {
        calls.push(name);
        return handler(...args);
      },
    ]),
  );
  return { calls, ...(await serveUtxoRpc({ query: counted, submit: counted, sync: counted }, { port: 0 })) };
}

/** A devnet, a server, and a client that has a clock of its own. `connect` gives another client, as a restart does. */
export async function start(changes = [], options = {}) {
  const devnet = new Devnet({ clock: new FakeClock(), mempoolBytes: 1e6 });
  const server = await serve(devnet, ...changes);
  onTestFinished(server.close);
  const [clock, warnings] = [new FakeClock(), []];
  const log = { warn: (message, fields) => warnings.push({ message, ...fields }) };
  function connect() {
    const chain = new UtxoRpcChain({ url: server.url, ...options }, clock, log);
    onTestFinished(() => chain.close());
    return chain;
  }
  return { devnet, server, calls: server.calls, clock, warnings, connect, chain: connect() };
}

export const failing = (method, message, code) => () => ({
  [method]() {
    throw new ConnectError(message, code);
  },
});
