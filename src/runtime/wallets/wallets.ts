import type { Address, Resource } from "../../core/chain/values.js";
import { credentialOf, type PinnedWallet, type WalletRules } from "../../core/chain/wallet.js";
import { resourceOffer } from "../../core/ports/hosts.js";
import { Aborter } from "../../core/signal.js";
import type { Account } from "../../ledger/spending.js";
import { type Use, walletsIn } from "../../ledger/wallet-rules.js";
import type { Ports } from "../run-type.js";

/** How long builds wait for a host to describe an entry that they do not name, so that it cannot stall them. */
const PATIENCE_MS = 2_000;

/** The entries of the setting `wallets`, each pinned to an address so that no host can describe its rules away. */
export class Wallets {
  /** By reference. It stays for as long as the host owes its answer, so only the first builds wait for that. */
  readonly #asking = new Map<string, Promise<void>>();

  constructor(
    private readonly ports: Ports,
    readonly rules: readonly WalletRules[] = [],
  ) {}

  /**
   * The entries whose addresses are known. `described` is what the caller has just been told. Any other entry that has no
   * pin yet is asked for, because the caller may be using it under another name.
   */
  async pinned(described: ReadonlyMap<string, Resource> = new Map()): Promise<PinnedWallet[]> {
    const known = await this.#known();
    const unpinned = this.rules.filter(({ ref }) => !known.some((wallet) => wallet.ref === ref));
    if (unpinned.length === 0) return known;
    const pin = ({ ref }: WalletRules): Promise<void> | undefined =>
      described.has(ref) ? this.#pin(ref, described.get(ref)?.address) : this.#ask(ref);
    await Promise.all(unpinned.map(pin));
    return this.#known();
  }

  /** The entries whose rules bind this use, each with its charges. */
  accountsFor(use: Use, pinned: readonly PinnedWallet[]): Promise<Account[]> {
    const { store, clock } = this.ports;
    const accountOf = async (wallet: PinnedWallet): Promise<Account> => ({
      ...wallet,
      ...(await store.chargesOn(wallet.credential, wallet.maxPerDay ? clock.nowMs() : Number.MAX_SAFE_INTEGER)),
    });
    return Promise.all(walletsIn(use, pinned).map(accountOf));
  }

  async #known(): Promise<PinnedWallet[]> {
    const wallets: PinnedWallet[] = [];
    for (const rules of this.rules) {
      const address = rules.address ?? (await this.ports.store.pin(rules.ref));
      if (address !== undefined) wallets.push({ ...rules, address, credential: credentialOf(address) });
    }
    return wallets;
  }

  async #pin(ref: string, address: Address | undefined): Promise<void> {
    if (address !== undefined) await this.ports.store.savePin(ref, address);
  }

  #ask(ref: string): Promise<void> | undefined {
    const { hosts, clock, newId } = this.ports;
    if (this.#asking.has(ref) || !hosts.isOffered(resourceOffer(ref))) return this.#asking.get(ref);
    const asking = new Promise<void>((resolve, reject) => {
      const cancel = clock.after(PATIENCE_MS, resolve);
      hosts
        .describe(ref, { id: newId(), signal: new Aborter() })
        // A host that has left is asked again by the next build.
        .catch(() => undefined)
        .then((answer) => this.#pin(ref, answer?.kind === "described" ? answer.resource.address : undefined))
        .finally(() => {
          cancel();
          this.#asking.delete(ref);
        })
        .then(resolve, reject);
    });
    this.#asking.set(ref, asking);
    return asking;
  }
}
