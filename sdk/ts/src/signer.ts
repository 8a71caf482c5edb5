import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { checkedAddress, checkNetwork, keyAddress, keyHashOf, type Network } from "./addresses.js";
import { type Body, readBody } from "./body.js";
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

/** What the sidecar says of a transaction, and the `body` that the kit has read from the bytes that it will sign. */
export type ApprovalRequest = SignCallback & { readonly body: Body };

export interface SignerOptions {
  /** `testnet` covers preprod, preview and the devnet. */
  readonly network: Network;
  /** By scope: `payment`, `stake`, `drep`, `committeeCold`, `committeeHot` or `policy`. */
  readonly keys: { readonly [Scope in keyof typeof SCOPES]?: SigningKey | readonly SigningKey[] };
  /** Where the funds are. The default is the enterprise address of the first payment key. */
  readonly address?: string;
  /** Your other addresses, such as a cold wallet's. Like `address`, they do not count in a body's `outflow`. */
  readonly ownAddresses?: readonly string[];
  /** For a minting policy or a script account. */
  readonly script?: Description["script"];
  /**
   * Sees each request before a key does. Anything but `true` refuses it; throw a `RefusedError` to give a reason.
   * A body that the kit cannot read is refused without asking.
   */
  approve?(request: ApprovalRequest, context: CallbackContext): Awaitable<boolean>;
}

export interface Signer extends Required<Resource> {
  /** Empty if there is neither a payment key nor a given address. */
  readonly address: string;
}

export function createSigner(options: SignerOptions): Signer {
  const { network, script, ownAddresses = [], approve } = options;
  checkNetwork(network);
  const keys = listKeys(options.keys);
  const payer = keys.find(({ scope }) => scope === KeyScope.PAYMENT);
  const address = options.address ?? (payer ? keyAddress(network, payer.key.publicKey) : "");
  const own = new Set([
    address.toLowerCase(),
    ...ownAddresses.map((text, at) => checkedAddress(`ownAddresses[${at}]`, text)),
  ]);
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
      const isApproved =
        !approve || (await approve({ ...request, body: readOrRefuse(request, own) }, context)) === true;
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
      return { scope: SCOPES[name as keyof typeof SCOPES], key, keyHash: keyHashOf(key.publicKey) };
    });
  });
}

/** What is signed is our own hash of the bytes that `approve` sees, never a hash that we were told. */
function checkedHash({ bodyCbor, txHash }: SignCallback): Uint8Array {
  const hash = blake2b(bodyCbor, { dkLen: 32 });
  if (bytesToHex(hash) !== txHash) throw new RefusedError(`The body hashes to ${bytesToHex(hash)}, not to ${txHash}`);
  return hash;
}

function readOrRefuse({ bodyCbor, txHash }: SignCallback, ownAddresses: ReadonlySet<string>): Body {
  try {
    return readBody(bodyCbor, ownAddresses);
  } catch (error) {
    throw new RefusedError(`The host cannot read transaction ${txHash}: ${(error as Error).message}`);
  }
}
