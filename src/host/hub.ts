import type { AttachRequest } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { ExecuteAnswer, HandlerAnswer } from "../core/action.js";
import { Refusal } from "../core/errors.js";
import type { Clock } from "../core/ports/clock.js";
import type * as port from "../core/ports/hosts.js";
import { type Call, HostsGone, type LocalSigner, type Offer } from "../core/ports/hosts.js";
import type { Log } from "../core/ports/log.js";
import type { Peers } from "../core/ports/peers.js";
import type { Signal } from "../core/signal.js";
import { AttachedHost, type HostResponse, type HostSummary, matchesRef } from "./attached-host.js";
import { Relay } from "./relay.js";
import { RemoteHosts } from "./remote-hosts.js";
import { type Audience, Switchboard } from "./switchboard.js";
import * as wire from "./wire/callbacks.js";

export interface HubOptions {
  readonly clock: Clock;
  readonly log: Log;
  newId(): string;
  /** Answers for the references that no host has offered. */
  readonly localSigner?: LocalSigner;
  /** Absent if this sidecar has the store to itself. */
  readonly peers?: Peers;
  /** Sees each callback, under the name of its kind. */
  readonly observe?: port.Observe;
}

const LOCAL_CAPACITY = 64;
const OUT_OF_REACH: port.Declined = { kind: "unavailable", reason: "no host that offers it could be reached" };

/** The attached hosts. For a durable run the stored effect is the truth, and a stream only carries it. */
export class HostHub implements port.Hosts {
  readonly switchboard: Switchboard;
  readonly #attachListeners: (() => void)[] = [];
  /** Kept after a host leaves, so that the local signer does not stand in for it with another key. */
  readonly #refsEverOffered = new Set<string>();
  readonly #remote?: RemoteHosts;
  readonly #relay?: Relay;
  #closed?: Refusal;

  constructor(readonly options: HubOptions) {
    this.switchboard = new Switchboard(options.clock, options.log, options.observe);
    const { peers } = options;
    this.#remote = peers && new RemoteHosts(peers, this.switchboard, options.clock);
    this.#relay = peers && new Relay(peers, options, (ref, request, call) => this.#askHere(ref, request, call));
  }

  get attached(): AttachedHost[] {
    return [...this.switchboard.hosts.values()];
  }

  /** Those of every sidecar, oldest first. */
  async allHosts(): Promise<HostSummary[]> {
    await this.#remote?.refresh();
    const all = [...this.attached.map(({ summary }) => summary), ...(this.#remote?.hosts ?? [])];
    return all.sort((a, b) => a.attachedMs - b.attachedMs);
  }

  /** Serves one host's stream until either side ends it. */
  async *attach(requests: AsyncIterable<AttachRequest>, signal: Signal): AsyncGenerator<HostResponse> {
    const incoming = requests[Symbol.asyncIterator]();
    const first = await incoming.next();
    if (first.done || signal.aborted) return;
    if (this.#closed) throw this.#closed;
    const { hello } = first.value;
    if (!hello) throw new Refusal("invalid", "INVALID_HELLO", "The first message of Attach must have a hello");
    const host = new AttachedHost(this.options.newId(), hello, this.options.clock.nowMs());
    const leave = (error?: unknown): void => {
      this.switchboard.detach(host);
      if (!this.#closed) this.#remote?.announce();
      host.end(error);
    };
    signal.addEventListener("abort", () => leave());
    if (this.options.localSigner) for (const ref of hello.resourceRefs) this.#refsEverOffered.add(ref);
    this.switchboard.attach(host);
    this.#remote?.announce();
    this.#takeAnswers(host, first.value, incoming).then(leave, leave);
    for (const listener of this.#attachListeners) listener();
    try {
      yield* host.responses();
    } finally {
      leave();
    }
  }

  /** Ends every stream with `reason`, which tells hosts to attach again, and takes no new ones. */
  close(reason: Refusal): void {
    this.#closed = reason;
    this.#remote?.stop();
    for (const host of this.attached) host.end(reason);
  }

  capacity(offer: Offer): number {
    if (offer.kind === "resource" && this.#localSignerFor(offer.name)) return LOCAL_CAPACITY;
    const nowMs = this.options.clock.nowMs();
    return this.#hostsFor(offer).reduce((sum, host) => sum + host.capacityFor(offer, nowMs), 0);
  }

  isOffered(offer: Offer): boolean {
    const isProvided = offer.kind === "executor" && this.#remote?.hosts.some(({ hello }) => hello.executorProvider);
    return this.capacity(offer) > 0 || isProvided || this.#remote?.listing(offer) !== undefined;
  }

  onAttach(listener: () => void): void {
    this.#attachListeners.push(listener);
  }

  onEarlyAnswer(revive: (callId: string) => Promise<boolean>): void {
    this.switchboard.revive = revive;
  }

  delivery(callId: string): port.Delivery | undefined {
    return this.switchboard.delivery(callId) ?? this.#remote?.delivery(callId);
  }

  async execute(request: port.ExecuteRequest, call: Call): Promise<ExecuteAnswer> {
    const offer: Offer = { kind: "executor", name: request.actionType };
    const callback = wire.executeCallback(request);
    const asked: string[] = [];
    // One provider's "none" is not the last word while another has yet to be asked.
    for (;;) {
      const audience = this.#audience(offer, [...asked]);
      const { outcome, hostId } = await this.switchboard.ask(callback, audience, call);
      const room = call.makeRoom?.((outcome.case === "executed" && outcome.value.result?.outputJson.length) || 0);
      if (room) await room;
      const answer = wire.readExecuteAnswer(outcome);
      if (answer.kind !== "noExecutor" || answer.thrown || hostId === undefined) return answer;
      asked.push(hostId);
      if (this.#hostsFor(offer, asked).length === 0) return answer;
    }
  }

  async handleError(request: port.HandleErrorRequest, call: Call): Promise<HandlerAnswer> {
    const offer: Offer = { kind: "handler", name: request.handler };
    const outcome = await this.#ask(wire.handleErrorCallback(request), offer, call);
    await call.makeRoom?.(0);
    return wire.readHandlerAnswer(outcome);
  }

  async describe(ref: string, call: Call): Promise<port.DescribeAnswer> {
    const local = this.#localSignerFor(ref);
    if (local) return local.describe(ref);
    const outcome = await this.#askAnywhere(ref, { case: "describe", value: { ref } }, call);
    return outcome ? wire.readDescribeAnswer(outcome) : OUT_OF_REACH;
  }

  async sign(request: port.SignRequest, call: Call): Promise<port.SignAnswer> {
    const local = this.#localSignerFor(request.ref);
    if (local) return local.sign(request);
    return wire.readSignAnswer(await this.#askAbout(request.ref, wire.signCallback(request), call));
  }

  async resolve(purpose: "secret" | "payload", ref: string, call: Call): Promise<port.ResolveAnswer> {
    const request = wire.resolveCallback(purpose, ref);
    const outcome = await (purpose === "secret"
      ? this.#askHere(ref, request, call)
      : this.#askAnywhere(ref, request, call));
    return outcome ? wire.readResolveAnswer(outcome) : OUT_OF_REACH;
  }

  async #takeAnswers(host: AttachedHost, first: AttachRequest, rest: AsyncIterator<AttachRequest>): Promise<void> {
    await this.switchboard.answer(host, first.answers);
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      if (next.value.hello) throw new Refusal("invalid", "INVALID_HELLO", "Only the first message may have a hello");
      await this.switchboard.answer(host, next.value.answers);
    }
  }

  async #askAnywhere(ref: string, request: wire.CallbackRequest, call: Call): Promise<wire.Outcome | undefined> {
    const outcome = await this.#askHere(ref, request, call);
    const host = outcome ? undefined : this.#remote?.listing({ kind: "resource", name: ref });
    return host ? this.#relay?.ask(host.sidecarId, ref, request, call) : outcome;
  }

  #askHere(ref: string, request: wire.CallbackRequest, call: Call): Promise<wire.Outcome | undefined> {
    return this.#askAbout(ref, request, call).catch((error) =>
      error instanceof HostsGone ? undefined : Promise.reject(error),
    );
  }

  #askAbout(ref: string, request: wire.CallbackRequest, call: Call): Promise<wire.Outcome> {
    return this.#ask(request, { kind: "resource", name: ref }, call);
  }

  async #ask(request: wire.CallbackRequest, offer: Offer, call: Call): Promise<wire.Outcome> {
    return (await this.switchboard.ask(request, this.#audience(offer), call)).outcome;
  }

  #audience(offer: Offer, except: readonly string[] = []): Audience {
    const stranded = this.#remote && (() => new HostsGone());
    return {
      key: `${offer.kind} ${except} ${offer.name}`,
      offer,
      hosts: () => this.#hostsFor(offer, except),
      stranded,
    };
  }

  #hostsFor(offer: Offer, except: readonly string[] = []): AttachedHost[] {
    const hosts = this.attached.filter(({ id }) => !except.includes(id));
    const listing = hosts.filter((host) => host.lists(offer));
    const needsProvider = offer.kind === "executor" && listing.length === 0 && !this.#remote?.mayList(offer);
    return needsProvider ? hosts.filter(({ hello }) => hello.executorProvider) : listing;
  }

  #localSignerFor(ref: string): LocalSigner | undefined {
    const { localSigner } = this.options;
    if (!localSigner?.offers(ref)) return undefined;
    for (const { hello } of this.#remote?.hosts ?? [])
      for (const pattern of hello.resourceRefs) this.#refsEverOffered.add(pattern);
    return [...this.#refsEverOffered].some((pattern) => matchesRef(pattern, ref)) ? undefined : localSigner;
  }
}
