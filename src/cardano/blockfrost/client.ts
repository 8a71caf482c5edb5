import type { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { ChainError, type Traffic } from "../../core/ports/chain.js";
import { type Clock, sleep } from "../../core/ports/clock.js";
import type { Log } from "../../core/ports/log.js";
import { Denial } from "./denial.js";
import type { BlockfrostSettings } from "./options.js";
import { Pacer } from "./pacer.js";
import { ERROR } from "./replies.js";

export interface Reply {
  readonly status: number;
  readonly text: string;
  /** The header of that name. */
  readonly date?: string | null;
}

const MAX_REASON_CHARACTERS = 2_000;

/** The server says that it has no such route. Many answer 404 instead, which could also mean "no such thing". */
export class NoRoute extends ChainError {}

/** Requests to one server, and the meaning of each status. */
export class Client {
  readonly #closing = new AbortController();
  readonly #inFlight = new Set<AbortController>();
  readonly #pacer: Pacer;
  readonly #denial: Denial;
  readonly #settings: BlockfrostSettings;
  #requests = 0;
  #fault: Traffic["fault"];

  constructor(
    settings: BlockfrostSettings,
    private readonly clock: Clock,
    log?: Log,
  ) {
    this.#settings = settings;
    this.#pacer = new Pacer(clock, settings, this.#closing.signal);
    this.#denial = new Denial(clock, log);
  }

  get traffic(): Traffic {
    return { requests: this.#requests, fault: this.#denial.cause ?? this.#fault };
  }

  /** Reads something that may not exist, in which case the answer is `undefined`. */
  async find<Value>(path: string, shape: z.ZodType<Value>): Promise<Value | undefined> {
    const reply = await this.read(path);
    if (reply.status === 404) return undefined;
    if (isNoRoute(reply)) throw new NoRoute("denied", this.describe(path, reply));
    if (reply.status !== 200) throw new ChainError("denied", this.describe(path, reply));
    const { success, data, error } = shape.safeParse(jsonOf(reply.text));
    if (success) return data;
    const [issue] = error.issues;
    throw new ChainError(
      "network",
      `Blockfrost's reply to ${path} is malformed (${issue?.path.join(".")}: ${issue?.message})`,
    );
  }

  /** As `find`, for a route that the server need not have. */
  async findIfServed<Value>(path: string, shape: z.ZodType<Value>): Promise<Value | undefined> {
    try {
      return await this.find(path, shape);
    } catch (error) {
      if (error instanceof NoRoute) return undefined;
      throw error;
    }
  }

  async get<Value>(path: string, shape: z.ZodType<Value>): Promise<Value> {
    const value = await this.find(path, shape);
    if (value !== undefined) return value;
    throw new NoRoute("denied", `There is no ${this.#settings.url}${path}; check the Blockfrost URL`);
  }

  /** Sends a GET, and repeats it after a fault that may pass. */
  async read(path: string): Promise<Reply> {
    const { retries, backoffMs } = this.#settings;
    for (let tried = 0; ; tried++) {
      try {
        const reply = await this.send(path);
        if (!isPassing(reply.status)) return reply;
        if (tried >= retries) throw new ChainError("network", this.describe(path, reply));
      } catch (error) {
        if (!(error instanceof ChainError) || error.kind !== "network" || tried >= retries) throw error;
        // The first repeat comes at once, since the usual cause is an idle connection that the server has just closed.
        if (tried * backoffMs > 0) await sleep(this.clock, tried * backoffMs, this.#closing.signal);
      }
    }
  }

  /** Sends one request: a POST if there is a body, which is a transaction's bytes or a text in JSON. */
  async send(path: string, body?: Buffer | string): Promise<Reply> {
    this.#closing.signal.throwIfAborted();
    this.#denial.check();
    await this.#pacer.turn();
    const reply = await this.#denial.around(() => this.#fetch(path, body));
    if (reply.status === 429) this.#pacer.emptyBucket();
    if (isPassing(reply.status)) this.#pacer.backOff();
    else this.#pacer.succeeded();
    return reply;
  }

  describe(path: string, { status, text }: Reply): string {
    const { projectId, url } = this.#settings;
    const body = jsonOf(text);
    // What is not JSON is some gateway's page.
    const said = ERROR.safeParse(body).data?.message ?? (body ? text : "no explanation");
    const redacted = projectId ? said.replaceAll(projectId, "[project id]") : said;
    const answer = path ? `Blockfrost answered ${status} to ${path}` : `${url} answered ${status}`;
    return `${answer}: ${redacted.slice(0, MAX_REASON_CHARACTERS)}`;
  }

  close(): void {
    const reason = new ChainError("network", "The Blockfrost client is closed");
    for (const controller of [this.#closing, ...this.#inFlight]) controller.abort(reason);
  }

  async #fetch(path: string, body?: Buffer | string): Promise<Reply> {
    this.#closing.signal.throwIfAborted();
    const { url, projectId, requestTimeoutMs } = this.#settings;
    const controller = new AbortController();
    const cancelTimeout = this.clock.after(requestTimeoutMs, () =>
      controller.abort(new ChainError("timeout", `${url}${path} did not answer within ${requestTimeoutMs} ms`)),
    );
    this.#inFlight.add(controller);
    this.#requests++;
    try {
      const response = await fetch(url + path, {
        method: body ? "POST" : "GET",
        headers: {
          ...(projectId && { project_id: projectId }),
          ...(body && { "content-type": typeof body === "string" ? "application/json" : "application/cbor" }),
        },
        body,
        // Following a redirect would hand the project id to another host.
        redirect: "manual",
        signal: controller.signal,
      });
      const { status } = response;
      this.#fault = status === 429 ? "rate_limit" : status >= 500 ? "server_error" : undefined;
      return { status, text: await response.text(), date: response.headers.get("date") };
    } catch (error) {
      this.#fault = controller.signal.aborted ? "timeout" : "unreachable";
      controller.signal.throwIfAborted();
      throw new ChainError("network", `Could not reach ${url}: ${messageOf((error as Error).cause ?? error)}`);
    } finally {
      cancelTimeout();
      this.#inFlight.delete(controller);
    }
  }
}

/** Blockfrost's own servers answer an unknown route with a 400 that says "Invalid path". */
export function isNoRoute({ status, text }: Reply): boolean {
  return status === 405 || status === 501 || (status === 400 && /invalid path/i.test(text));
}

/** Whether waiting may be enough: a full mempool, the rate limit, or a fault of the service. */
function isPassing(status: number): boolean {
  return status === 425 || status === 429 || (status >= 500 && status !== 501);
}

/** Plain parsing is exact here, because Blockfrost writes every quantity as a string. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
