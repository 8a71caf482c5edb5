import type { Address, Resource, Script } from "../../core/chain/values.js";
import { credentialOf, type PinnedWallet, type WalletRules } from "../../core/chain/wallet.js";
import { type Call, type DescribeAnswer, resourceOffer } from "../../core/ports/hosts.js";
import { Aborter } from "../../core/signal.js";
import type { Account } from "../../ledger/spending.js";
import { type Use, walletsIn } from "../../ledger/wallet-rules.js";
import type { Ports } from "../run-type.js";

/** How long a build waits for a description that it can do without, so that no host can stall it. */
const PATIENCE_MS = 2_000;

const TOO_SLOW = new Error("The description is no longer waited for");

/**
 * Says what references stand for. The entries of the setting `wallets` are each pinned to an address, so that no host can
 * describe their rules away.
 */
export class Wallets {
  /** By reference. It stays for as long as the host owes its answer, so only the first builds wait for that. */
  readonly #asking = new Map<string, Promise<void>>();
  readonly #scriptAddresses = new Map<Script, Address>();

  constructor(
    private readonly ports: Ports,
    private readonly addressOf: (script: Script) => Promise<Address>,
    readonly rules: readonly WalletRules[] = [],
  ) {}

  /** Whether it is an entry with a script, which needs no host of its own. */
  isMultisig(ref: string): boolean {
    return this.#entry(ref)?.script !== undefined;
  }

  canDescribe(ref: string): boolean {
    return this.isMultisig(ref) || this.ports.hosts.isOffered(resourceOffer(ref));
  }

  /** An entry with a script describes itself. Any other reference waits for a host that offers it. */
  async describe(ref: string, call: Call): Promise<DescribeAnswer> {
    const { script, address, signers = [] } = this.#entry(ref) ?? {};
    if (!script) return this.ports.hosts.describe(ref, call);
    const resource = { address: address ?? (await this.#scriptAddress(script)), keys: [], script, signers };
    return { kind: "described", resource };
  }

  /** Gives nothing if its host is absent, declines or is slow. */
  async describeIfAtHand(ref: string, call: Call): Promise<Resource | undefined> {
    if (this.isMultisig(ref)) return resourceIn(await this.describe(ref, call));
    if (!this.canDescribe(ref)) return undefined;
    const signal = new Aborter();
    return new Promise((resolve, reject) => {
      const cancel = this.ports.clock.after(PATIENCE_MS, () => {
        resolve(undefined);
        signal.abort(TOO_SLOW);
      });
      this.describe(ref, { ...call, signal })
        .then(resourceIn)
        .then(resolve, reject)
        .finally(cancel);
    });
  }

  /**
   * The entries whose addresses are known. `described` is what the caller has just been told. Any other entry that has no
   * pin yet is asked for, because the caller may be using it under another name.
   */
  async pinned(described: ReadonlyMap<string, Resource> = new Map()): Promise<PinnedWallet[]> {
    const known = await this.known();
    const unpinned = this.rules.filter(({ ref }) => !known.some((wallet) => wallet.ref === ref));
    if (unpinned.length === 0) return known;
    const pin = ({ ref }: WalletRules): Promise<void> | undefined =>
      described.has(ref) ? this.#pin(ref, described.get(ref)?.address) : this.#ask(ref);
    await Promise.all(unpinned.map(pin));
    return this.known();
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

  /** The entries whose addresses are known without asking a host. */
  async known(): Promise<PinnedWallet[]> {
    const wallets: PinnedWallet[] = [];
    for (const rules of this.rules) {
      const { ref, script } = rules;
      const address = rules.address ?? (await (script ? this.#scriptAddress(script) : this.ports.store.pin(ref)));
      if (address !== undefined) wallets.push({ ...rules, address, credential: credentialOf(address) });
    }
    return wallets;
  }

  #entry(ref: string): WalletRules | undefined {
    return this.rules.find((entry) => entry.ref === ref);
  }

  async #scriptAddress(script: Script): Promise<Address> {
    const address = this.#scriptAddresses.get(script) ?? (await this.addressOf(script));
    this.#scriptAddresses.set(script, address);
    return address;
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
        .then((answer) => this.#pin(ref, resourceIn(answer)?.address))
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

function resourceIn(answer: DescribeAnswer | undefined): Resource | undefined {
  return answer?.kind === "described" ? answer.resource : undefined;
}
