import type { Credential } from "../core/chain/transaction-plan.js";
import { type Address, type Hex, LOVELACE, type Utxo } from "../core/chain/values.js";
import type { BlockLog } from "./block-log.js";
import { credentialId } from "./certificates.js";
import type { ChainIndex } from "./chain-index.js";
import type { Drep, Ledger, Pool, StakeAccount } from "./ledger.js";
import type { Mempool } from "./mempool.js";
import { type Seeds, withoutScript } from "./seeds.js";
import type { Transaction } from "./transaction.js";

/** The chain as it is at its tip, whatever the index shows and whichever calls fail. Tests judge by this. */
export class Truth {
  constructor(
    private readonly blocks: BlockLog,
    private readonly ledger: Ledger,
    private readonly index: ChainIndex,
    private readonly mempool: Mempool,
    private readonly seeds: Seeds,
  ) {}

  /** Every transaction in a block, oldest first. */
  transactions(): (Transaction & { readonly height: number })[] {
    return this.blocks.inclusionsIn(0, this.blocks.height).map(({ tx, height }) => ({ ...tx, height }));
  }

  /** The transactions in the mempool. */
  waiting(): Transaction[] {
    return this.mempool.transactions;
  }

  utxosAt(address: Address): Utxo[] {
    this.seeds.openAccount(address);
    return this.index.unspentAt(address).map(({ utxo }) => withoutScript(utxo));
  }

  balance(address: Address, unit: string = LOVELACE): bigint {
    const amounts = this.utxosAt(address).flatMap((utxo) => utxo.amounts);
    return amounts.reduce((sum, amount) => (amount.unit === unit ? sum + amount.quantity : sum), 0n);
  }

  stakeAccount(credential: Credential): StakeAccount | undefined {
    return this.ledger.accounts.get(credentialId(credential));
  }

  pool(operatorKeyHash: Hex): Pool | undefined {
    return this.ledger.pools.get(operatorKeyHash);
  }

  drep(credential: Credential): Drep | undefined {
    return this.ledger.dreps.get(credentialId(credential));
  }
}
