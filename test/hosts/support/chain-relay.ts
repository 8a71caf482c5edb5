/** A devnet in the harness, behind the URL that a scenario host's chain provider relays to. */
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { onTestFinished } from "vitest";
import { ChainAnswerSchema, ChainCallbackSchema } from "../../../gen/ts/sideflow/v1/chain_provider_pb.js";
import { startDevnet } from "../../../src/cli/devnet.js";
import { chainProviderFor } from "../../support/chain-provider.js";
import { ADDRESSES } from "./keys.js";

export const SERVE_ON_HOST_CHAIN = ["serve", "--chain", "host"];

/** `submitted` holds each transaction that was sent, as CBOR in hex. */
export async function startChainRelay() {
  const { chain } = startDevnet({ blockInterval: 200, fund: [ADDRESSES.plain, ADDRESSES.extended] });
  const provider = chainProviderFor(chain);
  const submitted = [];
  const server = createServer(async (request, response) => {
    try {
      const question = fromBinary(ChainCallbackSchema, await buffer(request)).request;
      if (question.case === "submit") submitted.push(question.value);
      const value = await provider[question.case](question.value);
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
