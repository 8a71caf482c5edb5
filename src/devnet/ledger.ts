/**
 * The ledger's state, and the rules that depend on what earlier transactions did. Scalus judges everything else, but
 * forgets or overlooks part of this state, so it is kept here and shown to Scalus afresh for each transaction.
 * Refusals carry the names that a Cardano node gives them.
 */
import { formatOutputRef, type Hex } from "../core/chain/values.js";
import type { ResolvedUtxo } from "../core/ports/chain.js";
import type { Certificate, CredentialId, DrepChoice } from "./certificates.js";
import { DEVNET_PARAMETERS } from "./parameters.js";
import { createdBy, neededBy, type Proposal, spentBy, type Transaction, type Vote } from "./transaction.js";

export interface StakeAccount {
  readonly rewardsLovelace: bigint;
  readonly pool?: Hex;
  readonly drep?: DrepChoice;
}

export interface Pool {
  /** Its latest registration certificate. */
  readonly cbor: Hex;
  readonly retiringEpoch?: number;
}

export interface Drep {
  readonly depositLovelace: bigint;
}

export type Application =
  /** `undo` may only be called once every later transaction has been undone. */
  { readonly kind: "applied"; readonly undo: () => void } | { readonly kind: "refused"; readonly reason: string };

class BrokenRule extends Error {}

function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new BrokenRule(reason);
}

/** A map that may lie over another, which it then leaves untouched. */
class Table<Value> {
  readonly #rows = new Map<string, Value | undefined>();

  constructor(private readonly base?: Table<Value>) {}

  get(key: string): Value | undefined {
    return this.#rows.has(key) ? this.#rows.get(key) : this.base?.get(key);
  }

  set(key: string, value: Value | undefined): void {
    if (value === undefined && !this.base) this.#rows.delete(key);
    else this.#rows.set(key, value);
  }
}

type Write = <Value>(table: Table<Value>, key: string, value: Value | undefined) => void;

export class Ledger {
  readonly utxos: Table<ResolvedUtxo>;
  readonly accounts: Table<StakeAccount>;
  readonly pools: Table<Pool>;
  readonly dreps: Table<Drep>;
  readonly proposals: Table<true>;

  /** With a `base`, this ledger shows that one's state with its own changes on top. */
  constructor(base?: Ledger) {
    this.utxos = new Table(base?.utxos);
    this.accounts = new Table(base?.accounts);
    this.pools = new Table(base?.pools);
    this.dreps = new Table(base?.dreps);
    this.proposals = new Table(base?.proposals);
  }

  missingFor(tx: Transaction): string[] {
    return neededBy(tx).filter((ref) => !this.utxos.get(ref));
  }

  /** Applies a transaction that Scalus has passed, wholly or not at all. */
  apply(tx: Transaction): Application {
    const steps: (() => void)[] = [];
    const undo = (): void => {
      for (const step of steps.toReversed()) step();
    };
    try {
      this.#apply(tx, (table, key, value) => {
        const previous = table.get(key);
        steps.push(() => table.set(key, previous));
        table.set(key, value);
      });
      return { kind: "applied", undo };
    } catch (error) {
      if (!(error instanceof BrokenRule)) throw error;
      undo();
      return { kind: "refused", reason: error.message };
    }
  }

  #apply(tx: Transaction, write: Write): void {
    const missing = this.missingFor(tx);
    demand(missing.length === 0, `BadInputsUTxO: ${missing.join(", ")}`);
    for (const ref of spentBy(tx)) write(this.utxos, formatOutputRef(ref), undefined);
    for (const utxo of createdBy(tx)) write(this.utxos, formatOutputRef(utxo), utxo);
    if (!tx.valid) return;
    for (const { account, lovelace } of tx.withdrawals) this.#withdraw(account, lovelace, write);
    for (const certificate of tx.certificates) this.#certify(certificate, write);
    for (const [outputIndex, proposal] of tx.proposals.entries()) {
      this.#checkProposal(proposal);
      write(this.proposals, formatOutputRef({ txHash: tx.hash, outputIndex }), true);
    }
    for (const vote of tx.votes) this.#checkVote(vote);
  }

  #withdraw(id: CredentialId, lovelace: bigint, write: Write): void {
    const account = this.accounts.get(id);
    demand(account, `WithdrawalsNotInRewardsCERTS: ${id} is not registered`);
    const { rewardsLovelace } = account;
    demand(rewardsLovelace === lovelace, `WithdrawalsNotInRewardsCERTS: ${id} holds ${rewardsLovelace} lovelace`);
    demand(
      id.startsWith("script:") || (account.drep && this.#isDrep(account.drep)),
      `ConwayWdrlNotDelegatedToDRep: ${id} must delegate its votes, in an earlier transaction, before it withdraws`,
    );
    write(this.accounts, id, { ...account, rewardsLovelace: 0n });
  }

  #certify(certificate: Certificate, write: Write): void {
    switch (certificate.kind) {
      case "stake":
        write(this.accounts, certificate.account, this.#accountAfter(certificate));
        return;
      case "stakeDeregistration": {
        const account = this.accounts.get(certificate.account);
        demand(account, `StakeKeyNotRegisteredDELEG: ${certificate.account}`);
        demand(account.rewardsLovelace === 0n, `StakeKeyHasNonZeroRewardAccountBalanceDELEG: ${certificate.account}`);
        write(this.accounts, certificate.account, undefined);
        return;
      }
      case "poolRegistration":
        write(this.pools, certificate.pool, { cbor: certificate.cbor });
        return;
      case "poolRetirement": {
        const pool = this.pools.get(certificate.pool);
        demand(pool, `StakePoolNotRegisteredOnKeyPOOL: ${certificate.pool}`);
        write(this.pools, certificate.pool, { ...pool, retiringEpoch: certificate.epoch });
        return;
      }
      case "drepRegistration": {
        const { drep, lovelace } = certificate;
        const due = DEVNET_PARAMETERS.drepDepositLovelace;
        demand(!this.dreps.get(drep), `ConwayDRepAlreadyRegistered: ${drep}`);
        demand(lovelace === due, `ConwayDRepIncorrectDeposit: ${lovelace} lovelace instead of ${due}`);
        write(this.dreps, drep, { depositLovelace: lovelace });
        return;
      }
      case "drepDeregistration": {
        const { drep, lovelace } = certificate;
        const due = this.#drep(drep).depositLovelace;
        demand(lovelace === due, `ConwayDRepIncorrectRefund: ${lovelace} lovelace instead of ${due}`);
        write(this.dreps, drep, undefined);
        return;
      }
      case "drepUpdate":
        this.#drep(certificate.drep);
        return;
      case "committee":
        return;
    }
  }

  #accountAfter({ account: id, registers, pool, drep }: Certificate & { kind: "stake" }): StakeAccount {
    const account = this.accounts.get(id);
    if (registers) demand(!account, `StakeKeyRegisteredDELEG: ${id}`);
    else demand(account, `StakeKeyNotRegisteredDELEG: ${id}`);
    demand(!pool || this.pools.get(pool), `DelegateeStakePoolNotRegisteredDELEG: ${pool}`);
    demand(!drep || this.#isDrep(drep), `DelegateeDRepNotRegisteredDELEG: ${drep}`);
    return { rewardsLovelace: 0n, ...account, ...(pool && { pool }), ...(drep && { drep }) };
  }

  #isDrep(choice: DrepChoice): boolean {
    return choice === "abstain" || choice === "noConfidence" || this.dreps.get(choice) !== undefined;
  }

  #drep(id: CredentialId): Drep {
    const drep = this.dreps.get(id);
    demand(drep, `ConwayDRepNotRegistered: ${id}`);
    return drep;
  }

  #checkProposal({ depositLovelace, returnAccount, payees }: Proposal): void {
    const due = DEVNET_PARAMETERS.govActionDepositLovelace;
    demand(depositLovelace === due, `ProposalDepositIncorrect: ${depositLovelace} lovelace instead of ${due}`);
    demand(this.accounts.get(returnAccount), `ProposalReturnAccountDoesNotExist: register ${returnAccount} first`);
    for (const id of payees)
      demand(this.accounts.get(id), `TreasuryWithdrawalReturnAccountsDoNotExist: register ${id} first`);
  }

  #checkVote({ role, voter, actionIds }: Vote): void {
    const voters = role === "drep" ? this.dreps : this.pools;
    demand(role === "committee" || voters.get(voter), `VotersDoNotExist: ${voter}`);
    for (const id of actionIds) demand(this.proposals.get(id), `GovActionsDoNotExist: ${id}`);
  }
}
