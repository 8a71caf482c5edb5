import { createHash, timingSafeEqual } from "node:crypto";
import type { Role } from "../core/authority.js";
import { Refusal } from "../core/errors.js";
import { isAtLeast, roleRefusal } from "./roles.js";

export interface Token {
  /** Written on the run events that its calls cause. */
  readonly name: string;
  readonly role: Role;
  readonly token: string;
  /** The references that its runs may spend from, in normal form. Without it they may spend from any. */
  readonly wallets?: readonly string[];
}

/** What is known of whoever showed a token. */
export type Bearer = Omit<Token, "token">;

const MISSING = new Refusal("unauthenticated", "TOKEN_REQUIRED", "This sidecar needs a bearer token with each call");
const UNKNOWN = new Refusal("unauthenticated", "TOKEN_UNKNOWN", "The bearer token is not one of this sidecar's");

export class Tokens {
  readonly #known: readonly { readonly bearer: Bearer; readonly digest: Buffer }[];

  constructor(tokens: readonly Token[]) {
    this.#known = tokens.map(({ token, ...bearer }) => ({ bearer, digest: digestOf(token) }));
  }

  /** Gives the bearer of the token in an `authorization` header, if its role is enough for the method. */
  authorize(authorization: string | undefined, methodName: string, needed: Role): Bearer {
    const presented = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    if (presented === undefined) throw MISSING;
    const digest = digestOf(presented);
    // Digests are of one length, and all are compared, so the time taken tells nothing about any token.
    const [found] = this.#known.filter((known) => timingSafeEqual(known.digest, digest));
    if (!found) throw UNKNOWN;
    const { bearer } = found;
    if (isAtLeast(bearer.role, needed)) return bearer;
    throw roleRefusal(methodName, needed, bearer.name, bearer.role);
  }
}

function digestOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}
