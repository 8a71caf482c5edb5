/** Packs batches with the real builder, and throws the bodies away: nothing here is signed, sent or stored. */
import type { TransactionPlan } from "../core/chain/transaction-plan.js";
import type { Address, ProtocolParameters, Utxo } from "../core/chain/values.js";
import { invariant } from "../core/errors.js";
import type {
  BuildFailure,
  BuildOutcome,
  BuildRequest,
  LedgerView,
  TransactionBuilder,
} from "../core/ports/builder.js";
import { first, type Ranges } from "../core/ranges.js";
import { blankMark, withMark } from "../ledger/marks.js";
import type { ItemList, SealedList } from "./list.js";
import { mostItemsIn, type Packed, pack, SLACK_BYTES } from "./packing.js";

/** Any expiry will do, since they all take about the same room. */
const TRIAL_VALIDITY_SLOTS = 7_200;

interface Setting extends Pick<BuildRequest, "network" | "parameters" | "tipSlot" | "resources"> {
  /** Whether to leave room for a mark. */
  readonly hasMarks: boolean;
}

export class Packer<List extends ItemList = SealedList> {
  constructor(
    readonly builder: TransactionBuilder,
    readonly list: List,
    readonly address: Address,
    readonly setting: Setting,
  ) {}

  /** Packs the first of the `queued` items, with the first of the `choices` of coins that can pay for them. */
  async pack(
    queued: Ranges,
    overheadBytes: number,
    choices: readonly (readonly Utxo[])[],
  ): Promise<Packed | BuildFailure> {
    const { maxTxBytes } = this.setting.parameters;
    const items = await this.list.read(first(queued, mostItemsIn(maxTxBytes)));
    const marked = (plan: TransactionPlan): TransactionPlan =>
      this.setting.hasMarks ? withMark(plan, blankMark(first(queued, plan.intents.length), this.list.kind)) : plan;
    const build = (plan: TransactionPlan): Promise<BuildOutcome> => this.#build(marked(plan), choices);
    return pack({ fromRef: this.list.terms.fromRef, items, maxTxBytes, overheadBytes, build });
  }

  /** A packer that pays for each transaction's slack as well, so that no real fee is above its own. */
  withHighestFees(): Packer<List> {
    const { parameters } = this.setting;
    const feeFixedLovelace = parameters.feeFixedLovelace + BigInt(SLACK_BYTES) * parameters.feePerByteLovelace;
    const setting = { ...this.setting, parameters: { ...parameters, feeFixedLovelace } };
    return new Packer(this.builder, this.list, this.address, setting);
  }

  async #build(plan: TransactionPlan, [coins = [], ...wider]: readonly (readonly Utxo[])[]): Promise<BuildOutcome> {
    const parameters: ProtocolParameters = { ...this.setting.parameters, maxTxBytes: Number.POSITIVE_INFINITY };
    const defaultValidToSlot = this.setting.tipSlot + TRIAL_VALIDITY_SLOTS;
    const request = { ...this.setting, plan, parameters, defaultValidToSlot, mustSpend: [], ledger: ledgerOf(coins) };
    const outcome = await this.builder.build(request);
    const lacksFunds = outcome.kind === "failed" && outcome.cause === "insufficientFunds";
    return lacksFunds && wider.length > 0 ? this.#build(plan, wider) : outcome;
  }
}

function ledgerOf(coins: readonly Utxo[]): LedgerView {
  const unused = (): never => {
    invariant(false, "a batch names no output and runs no script");
  };
  return {
    available: async () => coins,
    byRef: async () => [],
    script: async () => undefined,
    flowOutput: unused,
    evaluate: unused,
  };
}
