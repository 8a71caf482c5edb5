import { RefusedError } from "@sideflow/sdk";
import { RedeemerPurpose } from "@sideflow/sdk/v1";
import {
  blockRefMessage,
  readBlockRef,
  readScript,
  readUtxo,
  scriptMessage,
  utxoMessage,
} from "../../src/host/wire/chain.js";

/** A host's chain provider that passes every question on to `chain`. */
export function chainProviderFor(chain) {
  const utxos = (list) => ({ utxos: list.map(utxoMessage) });
  const methods = {
    async info() {
      const { slotZeroMs, ...info } = await chain.info();
      return { ...info, slotZeroMs: slotZeroMs === undefined ? undefined : BigInt(slotZeroMs) };
    },
    async parameters() {
      const { costModels, ...parameters } = await chain.parameters();
      const models = Object.entries(costModels).map(([language, costs]) => [`${language}CostModel`, costs.map(BigInt)]);
      return { ...parameters, ...Object.fromEntries(models) };
    },
    tip: async () => blockRefMessage(await chain.tip()),
    utxosAt: async (address) => utxos(await chain.utxosAt(address)),
    utxosByRef: async ({ refs }) => utxos(await chain.utxosByRef(refs)),
    spenderOf: async (ref) => (await chain.spenderOf(ref)) ?? "",
    async script(hash) {
      const script = await chain.script(hash);
      return script ? scriptMessage(script) : {};
    },
    async submit(cbor) {
      const { kind, txHash, reason } = await chain.submit(cbor);
      return { outcome: { case: kind, value: txHash ?? reason } };
    },
    async observe(txHash) {
      const { kind, block, valid } = await chain.observe(txHash);
      return block ? { block: blockRefMessage(block), invalid: !valid } : { inMempool: kind === "inMempool" };
    },
    async readBlocks({ fromHeight, limit }) {
      const blocks = await chain.readBlocks(Number(fromHeight), limit);
      return { blocks: blocks.map((block) => ({ ...block, ...blockRefMessage(block) })) };
    },
    async evaluate(query) {
      const resolved = query.utxos.map(({ utxo, referenceScript }) => ({
        ...readUtxo(utxo),
        referenceScript: referenceScript && readScript(referenceScript),
      }));
      const { costs = [], reason } = await chain.evaluate(query.txCborHex, resolved);
      const named = costs.map((cost) => ({ ...cost, purpose: RedeemerPurpose[cost.purpose.toUpperCase()] }));
      return { costs: named, failure: reason };
    },
  };
  if (chain.history) Object.assign(methods, historyMethodsFor(chain.history));
  const refuseIfDenied = (error) => Promise.reject(error.kind === "denied" ? new RefusedError(error.message) : error);
  return Object.fromEntries(
    Object.entries(methods).map(([name, method]) => [name, (query) => method(query).catch(refuseIfDenied)]),
  );
}

function historyMethodsFor(history) {
  return {
    async listHistory({ address, fromHeight, sinceMs, through }) {
      const range = { fromHeight: Number(fromHeight), sinceMs: Number(sinceMs), through: readBlockRef(through) };
      const { kind, txHashes } = await history.list(address, range);
      return { txHashes, behind: kind === "behind" };
    },
    transactionCbor: async (txHash) => (await history.cbor(txHash)) ?? "",
    transactionInputs: async (txHash) => ({ utxos: (await history.inputs(txHash)).map(utxoMessage) }),
  };
}
