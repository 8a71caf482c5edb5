/** The devnet's blocks, outputs and parameters as UTxO RPC messages. Transactions and outputs come only as their bytes. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import { encode } from "cborg";
import { DEVNET_MAGIC } from "../../cardano/networks.js";
import { encodeOutput } from "../../cardano/output-cbor.js";
import { fromHex, membersOf } from "../../cardano/raw-cbor.js";
import { SCALUS_PROTOCOL_VERSION, type SlotTiming } from "../../cardano/scalus.js";
import type { QueryService, SyncService } from "../../cardano/utxorpc/services.js";
import type { BlockRef, ProtocolParameters, Ratio } from "../../core/chain/values.js";
import type { ResolvedUtxo } from "../../core/ports/chain.js";
import type { IndexedTransaction } from "../chain-index.js";
import type { Devnet } from "../devnet.js";
import { SAFE_ZONE_SLOTS } from "../parameters.js";

type QueryReply<Name extends keyof typeof QueryService.method> = MessageInitShape<
  (typeof QueryService.method)[Name]["output"]
>;
type BlockReply = NonNullable<MessageInitShape<typeof SyncService.method.fetchBlock.output>["block"]>[number];
type OutputReply = NonNullable<QueryReply<"readUtxos">["items"]>[number];

const [ARRAY, MAP] = [0x80, 0xa0];
const NULL = 0xf6;

export function pointReply({ hash, height, slot }: BlockRef): { hash: Uint8Array; height: bigint; slot: bigint } {
  return { hash: fromHex(hash), height: BigInt(height), slot: BigInt(slot) };
}

/** The bytes have a block's layout. Nobody signs a devnet's block, so its header ends after the previous hash. */
export function blockReply(devnet: Devnet, height: number): BlockReply {
  const block = devnet.blocks.at(height);
  const transactions = devnet.blocks.inclusionsIn(height, height).map(({ tx }) => tx);
  const parts = transactions.map(({ cbor }) => membersOf(fromHex(cbor)));
  const column = (position: number): Uint8Array[] => parts.map((members) => members[position] as Uint8Array);
  const metadata = column(3).flatMap((item, at) => (item[0] === NULL ? [] : [Buffer.concat([encode(at), item])]));
  const nativeBytes = joined(ARRAY, [
    encode([[height, block.slot, block.previousHash ? fromHex(block.previousHash) : null], new Uint8Array()]),
    joined(ARRAY, column(0)),
    joined(ARRAY, column(1)),
    joined(MAP, metadata),
    encode(transactions.flatMap(({ valid }, at) => (valid ? [] : [at]))),
  ]);
  return { nativeBytes, chain: { case: "cardano", value: { header: pointReply(block) } } };
}

export function outputReply(utxo: ResolvedUtxo): OutputReply {
  return { nativeBytes: encodeOutput(utxo), txoRef: { hash: fromHex(utxo.txHash), index: utxo.outputIndex } };
}

/** Seeded outputs are shown as those of a transaction that has nothing else. */
export function transactionBytes({ tx, created }: IndexedTransaction): Uint8Array {
  if (tx) return fromHex(tx.cbor);
  const outputs = created.map(({ utxo }) => encodeOutput(utxo));
  const body = joined(MAP, [Buffer.concat([encode(1), joined(ARRAY, outputs)])]);
  return joined(ARRAY, [body, encode(new Map()), encode(true), encode(null)]);
}

export function genesisReply({ slotLengthMs, zeroTimeMs }: SlotTiming): QueryReply<"readGenesis"> {
  const value = {
    networkMagic: DEVNET_MAGIC,
    networkId: "Testnet",
    systemStart: new Date(zeroTimeMs).toISOString(),
    slotLength: slotLengthMs,
    // A client works the safe zone out from these two.
    securityParam: SAFE_ZONE_SLOTS / 3,
    activeSlotsCoeff: { numerator: 1, denominator: 1 },
  };
  return { caip2: `cardano:${DEVNET_MAGIC}`, config: { case: "cardano", value } };
}

export function parametersReply(parameters: ProtocolParameters): QueryReply<"readParams"> {
  const integer = (value: bigint) => ({ bigInt: { case: "int", value } as const });
  const ratio = ({ numerator, denominator }: Ratio) => ({
    numerator: Number(numerator),
    denominator: Number(denominator),
  });
  const models = Object.entries(parameters.costModels).map(([name, costs]) => [name, { values: costs.map(BigInt) }]);
  const value = {
    protocolVersion: { major: SCALUS_PROTOCOL_VERSION },
    minFeeCoefficient: integer(parameters.feePerByteLovelace),
    minFeeConstant: integer(parameters.feeFixedLovelace),
    maxTxSize: BigInt(parameters.maxTxBytes),
    maxValueSize: BigInt(parameters.maxValueBytes),
    coinsPerUtxoByte: integer(parameters.utxoCostPerByteLovelace),
    stakeKeyDeposit: integer(parameters.keyDepositLovelace),
    poolDeposit: integer(parameters.poolDepositLovelace),
    drepDeposit: integer(parameters.drepDepositLovelace),
    governanceActionDeposit: integer(parameters.govActionDepositLovelace),
    collateralPercentage: BigInt(parameters.collateralPercent),
    maxCollateralInputs: BigInt(parameters.maxCollateralInputs),
    prices: { memory: ratio(parameters.memoryPrice), steps: ratio(parameters.stepPrice) },
    maxExecutionUnitsPerTransaction: parameters.maxTxExecutionUnits,
    minFeeScriptRefCostPerByte: ratio(parameters.referenceScriptBytePrice),
    costModels: Object.fromEntries(models),
  };
  return { values: { params: { case: "cardano", value } } };
}

/** An array or a map of items that are already encoded. Its head is that of an integer with another major type. */
function joined(major: number, items: readonly Uint8Array[]): Uint8Array {
  return Buffer.concat([encode(items.length).map((byte, index) => (index === 0 ? byte | major : byte)), ...items]);
}
