/** Decides whether a call may come in, from its headers alone: by its token, and by the room that is left. */

import type { Role } from "../core/authority.js";
import { Refusal } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { Signal } from "../core/signal.js";
import { ReadPacer } from "./read-pacer.js";
import { methodNameOf, roleNeededFor } from "./roles.js";
import { type Bearer, type Token, Tokens } from "./tokens.js";

/** An amount that all calls share. */
class Budget {
  #used = 0;
  readonly #refusal: Refusal;

  constructor(
    private readonly limit: number,
    what: string,
  ) {
    const message = `The sidecar is at its limit of ${limit} ${what}. Nothing was changed; call again later`;
    this.#refusal = new Refusal("exhausted", "OVERLOADED", message);
  }

  checkRoomFor(amount: number): void {
    if (this.#used + amount > this.limit) throw this.#refusal;
  }

  /** Changes one call's share, and gives the new one. */
  resize(from: number, to: number, mayRefuse = true): number {
    if (mayRefuse && to > from) this.checkRoomFor(to - from);
    this.#used += to - from;
    return to;
  }
}

/** The calls that came in during one stretch of time and have not ended. */
class Cohort {
  #size = 0;
  #onEmpty?: () => void;

  join(): void {
    this.#size++;
  }

  leave(): void {
    if (--this.#size === 0) this.#onEmpty?.();
  }

  ended(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEmpty = resolve;
      if (this.#size === 0) resolve();
    });
  }
}

interface Rule {
  readonly methodName: string;
  readonly role: Role | "anyone";
  readonly places: Budget;
  /** Set if it changes nothing, so that it may be put off and its reply refused. */
  readonly pacer?: ReadPacer;
}

/** These last until something else happens, so they must not take the places of the calls that make it happen. */
const WAITS = /\/(Stream|Await|Watch)/;

const HEALTH_REQUEST_TOO_LARGE = new Refusal(
  "invalid",
  "INVALID_ARGUMENT",
  `A health request may have ${LIMITS.healthRequestBytes} bytes`,
);

export class Gate {
  readonly #tokens?: Tokens;
  readonly #pacer = new ReadPacer();
  readonly #rules = new Map<string, Rule>();
  readonly #calls = new Budget(LIMITS.callsInFlight, "calls in flight");
  readonly #waits = new Budget(LIMITS.openWaits, "open streams and waits");
  readonly #hosts = new Budget(LIMITS.attachedHosts, "attached hosts");
  readonly #healthChecks = new Budget(LIMITS.healthChecks, "health checks");
  readonly #healthWatches = new Budget(LIMITS.healthWatches, "health watches");
  readonly #requests = new Budget(LIMITS.requestBytesInFlight, "bytes of requests in flight");
  readonly #replies = new Budget(LIMITS.unsentReplyBytes, "bytes of replies that callers have yet to read");
  #cohort = new Cohort();

  /** Without tokens, anyone may call anything. */
  constructor(tokens?: readonly Token[]) {
    this.#tokens = tokens && new Tokens(tokens);
  }

  /** `path` must be one that is served. Whoever gets a pass must `leave` when the call's stream closes. */
  admit(path: string, authorization: string | undefined): Pass {
    const rule = this.#rules.get(path) ?? this.#ruleFor(path);
    const { methodName, role } = rule;
    const bearer = role === "anyone" ? undefined : this.#tokens?.authorize(authorization, methodName, role);
    return new Pass(
      bearer,
      rule,
      this.#requests,
      this.#replies,
      rule.places === this.#calls ? this.#cohort : undefined,
    );
  }

  /** Resolves when the calls that are under way now have ended, streams and waits aside. Later calls do not delay it. */
  callsEnded(): Promise<void> {
    const ending = this.#cohort.ended();
    this.#cohort = new Cohort();
    return ending;
  }

  #ruleFor(path: string): Rule {
    const methodName = methodNameOf(path);
    const role = roleNeededFor(methodName);
    const places = this.#placesFor(methodName, role);
    // A reader may open a stream of calls, but its replies may be those of calls that changed something.
    const onlyReads = role === "reader" && methodName !== "CallService/StreamCalls";
    const rule = { methodName, role, places, pacer: onlyReads ? this.#pacer : undefined };
    this.#rules.set(path, rule);
    return rule;
  }

  #placesFor(methodName: string, role: Rule["role"]): Budget {
    // Whoever has no token must not be able to keep out those who have one.
    if (role === "anyone") return WAITS.test(methodName) ? this.#healthWatches : this.#healthChecks;
    if (methodName === "HostService/Attach") return this.#hosts;
    return WAITS.test(methodName) ? this.#waits : this.#calls;
  }
}

/** One call's shares of the budgets. Each method throws `OVERLOADED` if there is no room. */
export class Pass {
  #places = 0;
  #requestBytes = 0;
  #replyBytes = 0;
  #hasLeft = false;

  constructor(
    readonly bearer: Bearer | undefined,
    private readonly rule: Rule,
    private readonly requests: Budget,
    private readonly replies: Budget,
    private readonly cohort?: Cohort,
  ) {
    this.countAs(1);
    cohort?.join();
  }

  get onlyReads(): boolean {
    return this.rule.pacer !== undefined;
  }

  /** A call that needs no token must not be able to take the room of those that do. */
  get maxRequestBytes(): number {
    return this.rule.role === "anyone" ? LIMITS.healthRequestBytes : LIMITS.rpcMessageBytes;
  }

  /** For a call that only reads. It is refused before the work, if there may be no room for the reply. */
  async awaitTurn(signal: Signal): Promise<void> {
    await this.rule.pacer?.turn(signal);
    this.replies.checkRoomFor(LIMITS.rpcMessageBytes);
  }

  /** A batch takes a place for each of its members. */
  countAs(calls: number): void {
    if (!this.#hasLeft) this.#places = this.rule.places.resize(this.#places, calls);
  }

  holdRequest(sizeBytes: number, mayRefuse = true): void {
    if (mayRefuse && this.rule.role === "anyone" && sizeBytes > this.maxRequestBytes) throw HEALTH_REQUEST_TOO_LARGE;
    if (!this.#hasLeft) this.#requestBytes = this.requests.resize(this.#requestBytes, sizeBytes, mayRefuse);
  }

  /** The reply of a call that may have changed something is counted, but never refused. */
  holdReply(sizeBytes: number): void {
    if (!this.#hasLeft) this.#replyBytes = this.replies.resize(this.#replyBytes, sizeBytes, this.onlyReads);
  }

  leave(): void {
    this.countAs(0);
    this.holdRequest(0);
    this.holdReply(0);
    if (!this.#hasLeft) this.cohort?.leave();
    this.#hasLeft = true;
  }
}
