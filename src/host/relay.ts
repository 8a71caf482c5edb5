import { create, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { AnswerSchema, CallbackSchema } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { Clock } from "../core/ports/clock.js";
import type { Call } from "../core/ports/hosts.js";
import type { Peers } from "../core/ports/peers.js";
import { Aborter } from "../core/signal.js";
import type { CallbackRequest, Outcome } from "./wire/callbacks.js";

/** Sidecars of adjacent releases read each other's, so fields may only be added. */
type Letter =
  | { readonly id: string; readonly from: string; readonly ref: string; readonly callback: JsonValue }
  /** Without `answer`, there was no host to ask after all. */
  | { readonly id: string; readonly answer?: JsonValue };

/** Asks a host of this sidecar. Gives nothing if none offers the reference. */
export type AskHere = (ref: string, request: CallbackRequest, call: Call) => Promise<Outcome | undefined>;

const PATIENCE_MS = 10_000;
const TOO_LATE = new Error("The sidecar that asked has stopped waiting");
const LENIENT = { ignoreUnknownFields: true };

/**
 * Puts a question about a resource to a host of another sidecar, for work that needs several hosts at once or that a
 * caller waits for. Letters pass through the store, so they never carry a secret.
 */
export class Relay {
  readonly #waiting = new Map<string, (outcome?: Outcome) => void>();

  constructor(
    private readonly peers: Peers,
    private readonly world: { readonly clock: Clock; newId(): string },
    private readonly askHere: AskHere,
  ) {
    peers.listen({ received: (text) => void this.#receive(JSON.parse(text)).catch(() => {}) });
  }

  /** Gives nothing if no answer comes in time. */
  async ask(sidecarId: string, ref: string, request: CallbackRequest, call: Call): Promise<Outcome | undefined> {
    const { signal, traceparent } = call;
    signal.throwIfAborted();
    const id = this.world.newId();
    const callback = toJson(CallbackSchema, create(CallbackSchema, { request, traceparent }));
    const outcome = await new Promise<Outcome | undefined>((resolve) => {
      const giveUp = (): void => finish();
      const cancelTimeout = this.world.clock.after(PATIENCE_MS, giveUp);
      const finish = (answer?: Outcome): void => {
        cancelTimeout();
        signal.removeEventListener("abort", giveUp);
        this.#waiting.delete(id);
        resolve(answer);
      };
      signal.addEventListener("abort", giveUp);
      this.#waiting.set(id, finish);
      this.#send(sidecarId, { id, from: this.peers.id, ref, callback }).catch(giveUp);
    });
    signal.throwIfAborted();
    return outcome;
  }

  async #receive(letter: Letter): Promise<void> {
    const { id } = letter;
    if (!("callback" in letter)) {
      return this.#waiting.get(id)?.(
        letter.answer ? fromJson(AnswerSchema, letter.answer, LENIENT).outcome : undefined,
      );
    }
    const { request, traceparent } = fromJson(CallbackSchema, letter.callback, LENIENT);
    const withdrawal = new Aborter();
    const cancelTimeout = this.world.clock.after(PATIENCE_MS, () => withdrawal.abort(TOO_LATE));
    const outcome = await this.askHere(letter.ref, request, { id, signal: withdrawal, traceparent }).finally(
      cancelTimeout,
    );
    await this.#send(letter.from, { id, answer: outcome && toJson(AnswerSchema, create(AnswerSchema, { outcome })) });
  }

  #send(sidecarId: string, letter: Letter): Promise<void> {
    return this.peers.send(sidecarId, JSON.stringify(letter));
  }
}
