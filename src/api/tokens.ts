import { createHash, timingSafeEqual } from "node:crypto";
import { Refusal } from "../core/errors.js";
import { isAtLeast, type Role, roleRefusal } from "./roles.js";

export interface Token {
  /** Written on the run events that its calls cause. */
  readonly name: string;
  readonly role: Role;
  readonly token: string;
}

/** What is known of whoever showed a token. */
export type Bearer = Omit<Token, "token">;

const MISSING = new Refusal("unauthenticated", "TOKEN_REQUIRED", "This sidecar needs a bearer token with each call");
const UNKNOWN = new Refusal("unauthenticated", "TOKEN_UNKNOWN", "The bearer token is not one of this sidecar's");

export class Tokens {
  readonly #known: readonly { readonly name: string; readonly role: Role; readonly digest: Buffer }[];

  constructor(tokens: readonly Token[]) {
    this.#known = tokens.map(({ name, role, token }) => ({ name, role, digest: digestOf(token) }));
  }

  /** Gives the name and role of the token in an `authorization` header, if its role is enough for the method. */
  authorize(authorization: string | undefined, methodName: string, needed: Role): Bearer {
    const presented = /^bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    if (presented === undefined) throw MISSING;
    const digest = digestOf(presented);
    // Digests are of one length, and all are compared, so the time taken tells nothing about any token.
    const [found] = this.#known.filter((known) => timingSafeEqual(known.digest, digest));
    if (!found) throw UNKNOWN;
    if (isAtLeast(found.role, needed)) return { name: found.name, role: found.role };
    throw roleRefusal(methodName, needed, found.name, found.role);
  }
}

function digestOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}
