import type { MessageInitShape } from "@bufbuild/protobuf";
import type * as pb from "../../gen/ts/sideflow/v1/chain_provider_pb.js";
import type { Block, BlockRef, Hex, OutputRef, ProtocolParameters, Script, Utxo } from "../core/chain/values.js";
import { messageOf } from "../core/errors.js";
import type { Chain, ChainInfo, Evaluation, Observation, ResolvedUtxo, SubmitOutcome } from "../core/ports/chain.js";
import { ChainError } from "../core/ports/chain.js";
import type { ChainHistory, HistoryRange, Listing } from "../core/ports/chain-history.js";
import type { Clock } from "../core/ports/clock.js";
import type { Audience, Switchboard } from "./switchboard.js";
import { readDeclined } from "./wire/callbacks.js";
import {
  blockRefMessage,
  HASH_BYTES,
  readBlockRef,
  readHex,
  readScript,
  readUtxo,
  scriptMessage,
  utxoMessage,
} from "./wire/chain.js";
import * as read from "./wire/chain-answers.js";

type Request = NonNullable<MessageInitShape<typeof pb.ChainCallbackSchema>["request"]> & { case: string };
type Response<Case> = Extract<pb.ChainAnswer["response"], { case: Case }>["value"];

/** How long a question may wait for a provider to attach and answer. */
const TIMEOUT_MS = 30_000;

/** A chain backend that a host provides over its stream. */
export class HostChain implements Chain {
  readonly #providers: Audience;
  /** The providers that also know wallets' histories. */
  readonly #historians: Audience;

  readonly history: ChainHistory = {
    list: (address, range) => this.#listHistory(address, range),
    cbor: (txHash) =>
      this.#ask(
        { case: "transactionCbor", value: txHash },
        (cbor) => (cbor ? readHex("transaction_cbor", cbor) : undefined),
        this.#historians,
      ),
    inputs: (txHash) =>
      this.#ask({ case: "transactionInputs", value: txHash }, ({ utxos }) => utxos.map(readUtxo), this.#historians),
  };

  constructor(
    private readonly switchboard: Switchboard,
    private readonly clock: Clock,
    private readonly newId: () => string,
  ) {
    const hosts: Audience["hosts"] = () => [...switchboard.hosts.values()].filter(({ hello }) => hello.chainProvider);
    this.#providers = { key: "chain", hosts };
    this.#historians = { key: "chain history", hosts: () => hosts().filter(({ hello }) => hello.chainHistory) };
  }

  info(): Promise<ChainInfo> {
    return this.#ask({ case: "info", value: {} }, read.chainInfo);
  }

  parameters(): Promise<ProtocolParameters> {
    return this.#ask({ case: "parameters", value: {} }, read.protocolParameters);
  }

  tip(): Promise<BlockRef> {
    return this.#ask({ case: "tip", value: {} }, readBlockRef);
  }

  utxosAt(address: string): Promise<readonly Utxo[]> {
    return this.#ask({ case: "utxosAt", value: address }, ({ utxos }) => utxos.map(readUtxo));
  }

  utxosByRef(refs: readonly OutputRef[]): Promise<readonly Utxo[]> {
    return this.#ask({ case: "utxosByRef", value: { refs: [...refs] } }, ({ utxos }) => utxos.map(readUtxo));
  }

  spenderOf(ref: OutputRef): Promise<Hex | undefined> {
    return this.#ask({ case: "spenderOf", value: ref }, (hash) =>
      hash ? readHex("spender_of", hash, HASH_BYTES) : undefined,
    );
  }

  script(hash: Hex): Promise<Script | undefined> {
    return this.#ask({ case: "script", value: hash }, (script) => (script.cborHex ? readScript(script) : undefined));
  }

  async submit(txCbor: Hex): Promise<SubmitOutcome> {
    // Never sent to a second host, whose refusal would say nothing of what the first did with the bytes.
    const once = { ...this.#providers, key: "chain submit", lost: () => new Error("The chain provider was lost") };
    if (once.hosts().length === 0) return { kind: "busy", reason: "No chain provider is attached" };
    try {
      return await this.#ask({ case: "submit", value: txCbor }, read.submitOutcome, once);
    } catch (error) {
      return { kind: "unknown", reason: messageOf(error) };
    }
  }

  observe(txHash: Hex): Promise<Observation> {
    return this.#ask({ case: "observe", value: txHash }, read.observation);
  }

  readBlocks(fromHeight: number, limit: number): Promise<readonly Block[]> {
    const value = { fromHeight: BigInt(Math.max(0, fromHeight)), limit };
    return this.#ask({ case: "readBlocks", value }, ({ blocks }) => blocks.map(read.block));
  }

  evaluate(txCborHex: Hex, resolved: readonly ResolvedUtxo[]): Promise<Evaluation> {
    const utxos = resolved.map(({ referenceScript, ...utxo }) => ({
      utxo: utxoMessage(utxo),
      referenceScript: referenceScript && scriptMessage(referenceScript),
    }));
    return this.#ask({ case: "evaluate", value: { txCborHex, utxos } }, read.evaluation);
  }

  async #listHistory(address: string, { fromHeight, sinceMs, through }: HistoryRange): Promise<Listing> {
    // Only an attached provider can tell whether there is a history, so wait for one as every other question does.
    while (this.#providers.hosts().length === 0) await this.tip();
    if (this.#historians.hosts().length === 0) return { kind: "unavailable" };
    const value = {
      address,
      fromHeight: BigInt(Math.max(0, fromHeight)),
      sinceMs: BigInt(Math.max(0, Math.floor(sinceMs))),
      through: blockRefMessage(through),
    };
    return this.#ask({ case: "listHistory", value }, read.listing, this.#historians);
  }

  async #ask<Asked extends Request, Result>(
    request: Asked,
    readAnswer: (value: Response<Asked["case"]>) => Result,
    audience = this.#providers,
  ): Promise<Result> {
    const controller = new AbortController();
    const cancelTimeout = this.clock.after(TIMEOUT_MS, () =>
      controller.abort(new ChainError("timeout", `No chain provider answered ${request.case} within ${TIMEOUT_MS} ms`)),
    );
    const { outcome } = await this.switchboard
      .ask({ case: "chain", value: { request } }, audience, { id: this.newId(), signal: controller.signal })
      .finally(cancelTimeout);
    if (outcome.case !== "chain") {
      const { kind, reason } = readDeclined(outcome);
      throw new ChainError(kind === "refused" ? "denied" : "network", `The chain provider declined: ${reason}`);
    }
    const { response } = outcome.value;
    try {
      if (response.case !== request.case) throw new Error(`it answers ${response.case ?? "nothing"}`);
      return readAnswer(response.value as Response<Asked["case"]>);
    } catch (error) {
      throw new ChainError(
        "denied",
        `The chain provider's answer to ${request.case} is malformed: ${messageOf(error)}`,
      );
    }
  }
}
