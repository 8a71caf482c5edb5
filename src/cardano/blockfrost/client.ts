import type { z } from "zod";
import type { Hex } from "../../core/chain/values.js";
import { messageOf } from "../../core/errors.js";
import { ChainError, type SubmitOutcome } from "../../core/ports/chain.js";
import type { Clock } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import type { BlockfrostSettings } from "./options.js";
import { Pacer } from "./pacer.js";
import { ERROR, HASH } from "./replies.js";

interface Reply {
  readonly status: number;
  /** `undefined` if it was not JSON. */
  readonly body: unknown;
}

const DAY_MS = 86_400_000;
/** The quota resets at midnight UTC. With no margin, a clock that runs fast would call too soon and lose another day. */
const QUOTA_MARGIN_MS = 300_000;
const MAX_REASON_CHARACTERS = 2_000;

/** Calling on after these gets a project banned, or cannot succeed. */
const DENIALS: Readonly<Record<number, string>> = {
  402: "the daily quota is used up; calls resume at 00:05 UTC",
  403: "the project id was refused; correct it and restart",
  418: "this client is banned; restart once the ban is lifted",
};

/** A node also says these of a transaction that it already has, in its mempool or on its chain. */
const INPUTS_GONE = /all inputs are spent|AllInputsAreSpent|BadInputsUTxO/i;

/** Requests to Blockfrost, and the meaning of each status. */
export class Client {
  readonly #closing = new AbortController();
  readonly #inFlight = new Set<AbortController>();
  readonly #pacer: Pacer;
  readonly #settings: BlockfrostSettings;
  #denial?: { readonly message: string; readonly untilMs: number };

  constructor(
    settings: BlockfrostSettings,
    private readonly clock: Clock,
    private readonly log?: Log,
  ) {
    this.#settings = settings;
    this.#pacer = new Pacer(clock, settings, this.#closing.signal);
  }

  /** Reads something that may not exist, in which case the answer is `undefined`. */
  async find<Value>(path: string, shape: z.ZodType<Value>): Promise<Value | undefined> {
    let reply = await this.#send(path);
    for (let left = this.#settings.retries; left > 0 && isPassing(reply.status); left--) reply = await this.#send(path);
    if (reply.status === 404) return undefined;
    if (reply.status !== 200) {
      throw new ChainError(isPassing(reply.status) ? "network" : "denied", this.#describe(path, reply));
    }
    const { success, data, error } = shape.safeParse(reply.body);
    if (success) return data;
    const [issue] = error.issues;
    throw new ChainError(
      "network",
      `Blockfrost's reply to ${path} is malformed (${issue?.path.join(".")}: ${issue?.message})`,
    );
  }

  async get<Value>(path: string, shape: z.ZodType<Value>): Promise<Value> {
    const value = await this.find(path, shape);
    if (value !== undefined) return value;
    throw new ChainError("denied", `There is no ${this.#settings.url}${path}; check the Blockfrost URL`);
  }

  /** Sends once: a second try could be refused because of the first, and would then pass for a rejection. */
  async submit(txCbor: Hex): Promise<SubmitOutcome> {
    const path = "/tx/submit";
    let reply: Reply;
    try {
      reply = await this.#send(path, Buffer.from(txCbor, "hex"));
    } catch (error) {
      if (!(error instanceof ChainError)) throw error;
      return { kind: error.kind === "denied" ? "busy" : "unknown", reason: error.message };
    }
    const txHash = HASH.safeParse(reply.body).data;
    if (reply.status === 200 && txHash) return { kind: "accepted", txHash };
    const reason = this.#describe(path, reply);
    if (reply.status === 425 || reply.status === 429) return { kind: "busy", reason };
    // A 400 without Blockfrost's own error body came from something in between, and not from the ledger.
    const refusal = reply.status === 400 ? ERROR.safeParse(reply.body).data?.message : undefined;
    return { kind: refusal && !INPUTS_GONE.test(refusal) ? "rejected" : "unknown", reason };
  }

  close(): void {
    const reason = new ChainError("network", "The Blockfrost client is closed");
    for (const controller of [this.#closing, ...this.#inFlight]) controller.abort(reason);
  }

  async #send(path: string, txBytes?: Buffer): Promise<Reply> {
    this.#checkAllowed();
    await this.#pacer.turn();
    this.#checkAllowed();
    const reply = await this.#fetch(path, txBytes);
    if (reply.status === 429) this.#pacer.emptyBucket();
    if (isPassing(reply.status)) this.#pacer.backOff();
    else this.#pacer.succeeded();
    if (reply.status in DENIALS) throw this.#deny(reply.status);
    return reply;
  }

  async #fetch(path: string, txBytes?: Buffer): Promise<Reply> {
    const { url, projectId, requestTimeoutMs } = this.#settings;
    const controller = new AbortController();
    const cancelTimeout = this.clock.after(requestTimeoutMs, () =>
      controller.abort(new ChainError("timeout", `Blockfrost did not answer ${path} within ${requestTimeoutMs} ms`)),
    );
    this.#inFlight.add(controller);
    try {
      const response = await fetch(url + path, {
        method: txBytes ? "POST" : "GET",
        headers: {
          ...(projectId && { project_id: projectId }),
          ...(txBytes && { "content-type": "application/cbor" }),
        },
        body: txBytes,
        // Following a redirect would hand the project id to another host.
        redirect: "manual",
        signal: controller.signal,
      });
      return { status: response.status, body: jsonOf(await response.text()) };
    } catch (error) {
      controller.signal.throwIfAborted();
      throw new ChainError("network", `Could not reach ${url}: ${messageOf((error as Error).cause ?? error)}`);
    } finally {
      cancelTimeout();
      this.#inFlight.delete(controller);
    }
  }

  #checkAllowed(): void {
    this.#closing.signal.throwIfAborted();
    if (this.#denial && this.clock.nowMs() < this.#denial.untilMs) throw new ChainError("denied", this.#denial.message);
  }

  #deny(status: number): ChainError {
    const message = `Blockfrost answered ${status}: ${DENIALS[status]}`;
    const untilMs = status === 402 ? nextQuotaMs(this.clock.nowMs()) : Infinity;
    if (untilMs > (this.#denial?.untilMs ?? 0)) {
      this.#denial = { message, untilMs };
      this.log?.error(message);
    }
    return new ChainError("denied", message);
  }

  #describe(path: string, { status, body }: Reply): string {
    const { projectId } = this.#settings;
    const said = ERROR.safeParse(body).data?.message ?? "no explanation";
    const redacted = projectId ? said.replaceAll(projectId, "[project id]") : said;
    return `Blockfrost answered ${status} to ${path}: ${redacted.slice(0, MAX_REASON_CHARACTERS)}`;
  }
}

function nextQuotaMs(nowMs: number): number {
  return nowMs + DAY_MS - ((nowMs - QUOTA_MARGIN_MS) % DAY_MS);
}

/** Whether waiting may be enough: a full mempool, the rate limit, or a fault of the service. */
function isPassing(status: number): boolean {
  return status === 425 || status === 429 || status >= 500;
}

/** Plain parsing is exact here, because Blockfrost writes every quantity as a string. */
function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
