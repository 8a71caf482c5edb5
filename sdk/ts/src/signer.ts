import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bech32 } from "bech32";
import { RefusedError } from "./exceptions.js";
import type { Description, Resource, Witness } from "./resources.js";
import { KeyScope, type SignCallback } from "./v1.js";
import type { Awaitable, CallbackContext } from "./values.js";

/** An Ed25519 key, wherever it is kept: a file, a KMS, a hardware module. */
export interface SigningKey {
  /** 32 bytes. */
  readonly publicKey: Uint8Array;
  /** Gives the 64-byte signature on a transaction's 32-byte hash. */
  sign(txHash: Uint8Array, context: CallbackContext): Awaitable<Uint8Array>;
}

const SCOPES = {
  payment: KeyScope.PAYMENT,
  stake: KeyScope.STAKE,
  drep: KeyScope.DREP,
  committeeCold: KeyScope.COMMITTEE_COLD,
  committeeHot: KeyScope.COMMITTEE_HOT,
  policy: KeyScope.POLICY,
};

/** An enterprise address's first byte holds its kind and its network. */
const NETWORKS = {
  mainnet: { prefix: "addr", header: 0x61 },
  testnet: { prefix: "addr_test", header: 0x60 },
};

export interface SignerOptions {
  /** `testnet` covers preprod, preview and the devnet. */
  readonly network: keyof typeof NETWORKS;
  /** By scope: `payment`, `stake`, `drep`, `committeeCold`, `committeeHot` or `policy`. */
  readonly keys: { readonly [Scope in keyof typeof SCOPES]?: SigningKey | readonly SigningKey[] };
  /** Where the funds are. The default is the enterprise address of the first payment key. */
  readonly address?: string;
  /** For a minting policy or a script account. */
  readonly script?: Description["script"];
  /** Sees each request before a key does. Anything but `true` refuses it; throw a `RefusedError` to give a reason. */
  approve?(request: SignCallback, context: CallbackContext): Awaitable<boolean>;
}

export interface Signer extends Required<Resource> {
  /** Empty if there is neither a payment key nor a given address. */
  readonly address: string;
}

export function createSigner(options: SignerOptions): Signer {
  const { network, script, approve = () => true } = options;
  if (!Object.hasOwn(NETWORKS, network)) throw new TypeError(`network is "${network}"; write "mainnet" or "testnet"`);
  const keys = listKeys(options.keys);
  const payer = keys.find(({ scope }) => scope === KeyScope.PAYMENT);
  const address = options.address ?? (payer ? enterpriseAddress(payer.keyHash, network) : "");
  return {
    address,
    describe(): Description {
      return { address, script, keys: keys.map(({ scope, keyHash }) => ({ scope, keyHash: bytesToHex(keyHash) })) };
    },
    async sign(request: SignCallback, context: CallbackContext): Promise<Witness[]> {
      const txHash = checkedHash(request);
      const wanted = new Set(keys.filter(({ scope }) => request.scopes.includes(scope)).map(({ key }) => key));
      if (wanted.size === 0) {
        throw new RefusedError(
          `${request.ref} has no ${request.scopes.map((scope) => KeyScope[scope]).join(" or ")} key`,
        );
      }
      const isApproved = (await approve(request, context)) === true;
      // Meanwhile others may have signed, or the run been cancelled. Then a yes signs nothing, and a no is no refusal.
      context.signal.throwIfAborted();
      if (!isApproved) throw new RefusedError(`The host did not approve transaction ${request.txHash}`);
      return Promise.all(
        [...wanted].map(async (key) => ({ publicKey: key.publicKey, signature: await key.sign(txHash, context) })),
      );
    },
  };
}

function listKeys(byScope: SignerOptions["keys"]): { scope: KeyScope; key: SigningKey; keyHash: Uint8Array }[] {
  return Object.entries(byScope).flatMap(([name, keys = []]) => {
    if (!Object.hasOwn(SCOPES, name))
      throw new TypeError(`keys.${name} is not one of ${Object.keys(SCOPES).join(", ")}`);
    return [keys].flat().map((key) => {
      if (key.publicKey?.length !== 32) throw new TypeError(`keys.${name} needs a publicKey of 32 bytes`);
      return { scope: SCOPES[name as keyof typeof SCOPES], key, keyHash: blake2b(key.publicKey, { dkLen: 28 }) };
    });
  });
}

/** What is signed is our own hash of the bytes that `approve` sees, never a hash that we were told. */
function checkedHash({ bodyCbor, txHash }: SignCallback): Uint8Array {
  const hash = blake2b(bodyCbor, { dkLen: 32 });
  if (bytesToHex(hash) !== txHash) throw new RefusedError(`The body hashes to ${bytesToHex(hash)}, not to ${txHash}`);
  return hash;
}

function enterpriseAddress(keyHash: Uint8Array, network: keyof typeof NETWORKS): string {
  const { prefix, header } = NETWORKS[network];
  return bech32.encode(prefix, bech32.toWords([header, ...keyHash]));
}
