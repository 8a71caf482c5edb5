/** A devnet in the harness, behind the URL that a scenario host's chain provider relays to. */
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { onTestFinished } from "vitest";
import { ChainAnswerSchema, ChainCallbackSchema } from "../../../gen/ts/sideflow/v1/chain_provider_pb.js";
import { startDevnet } from "../../../src/cli/devnet.js";
import { blockRefMessage, scriptMessage, utxoMessage } from "../../../src/host/wire/chain.js";
import { ADDRESSES } from "./keys.js";

export const SERVE_ON_HOST_CHAIN = ["serve", "--chain", "host"];

/** `submitted` holds each transaction that was sent, as CBOR in hex. */
export async function startChainRelay() {
  const { chain } = startDevnet({ blockInterval: 200, fund: [ADDRESSES.plain, ADDRESSES.extended] });
  const submitted = [];
  const server = createServer(async (request, response) => {
    try {
      const question = fromBinary(ChainCallbackSchema, await buffer(request)).request;
      if (question.case === "submit") submitted.push(question.value);
      const value = await ANSWERS[question.case](chain, question.value);
      response.end(
        toBinary(ChainAnswerSchema, create(ChainAnswerSchema, { response: { case: question.case, value } })),
      );
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  onTestFinished(() => {
    server.close().closeAllConnections();
    chain.close();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, chain, submitted };
}

/** Everything but `evaluate`, because no scenario runs a script. */
const ANSWERS = {
  info: (chain) => chain.info(),
  tip: async (chain) => blockRefMessage(await chain.tip()),
  utxosAt: async (chain, address) => ({ utxos: (await chain.utxosAt(address)).map(utxoMessage) }),
  utxosByRef: async (chain, { refs }) => ({ utxos: (await chain.utxosByRef(refs)).map(utxoMessage) }),
  spenderOf: async (chain, ref) => (await chain.spenderOf(ref)) ?? "",

  async parameters(chain) {
    const { costModels, ...parameters } = await chain.parameters();
    const models = Object.entries(costModels).map(([language, costs]) => [`${language}CostModel`, costs.map(BigInt)]);
    return { ...parameters, ...Object.fromEntries(models) };
  },

  async script(chain, hash) {
    const script = await chain.script(hash);
    return script ? scriptMessage(script) : {};
  },

  async submit(chain, txCbor) {
    const { kind, txHash, reason } = await chain.submit(txCbor);
    return { outcome: { case: kind, value: txHash ?? reason } };
  },

  async observe(chain, txHash) {
    const { kind, block, valid } = await chain.observe(txHash);
    return block ? { block: blockRefMessage(block), invalid: !valid } : { inMempool: kind === "inMempool" };
  },

  async readBlocks(chain, { fromHeight, limit }) {
    const blocks = await chain.readBlocks(Number(fromHeight), limit);
    return { blocks: blocks.map((block) => ({ ...block, ...blockRefMessage(block) })) };
  },
};
