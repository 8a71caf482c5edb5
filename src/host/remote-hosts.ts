import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { HelloSchema } from "../../gen/ts/sideflow/v1/host_pb.js";
import type { Clock } from "../core/ports/clock.js";
import type { Delivery, Offer } from "../core/ports/hosts.js";
import { type Peers, POLL_EVERY_MS } from "../core/ports/peers.js";
import { type HostSummary, lists } from "./attached-host.js";
import type { Switchboard } from "./switchboard.js";

export interface RemoteHost extends HostSummary {
  readonly sidecarId: string;
}

/** What a sidecar announces. Sidecars of adjacent releases read each other's, so fields may only be added. */
interface Announcement {
  readonly hosts: readonly (Omit<HostSummary, "hello"> & { readonly hello: JsonValue })[];
  readonly deliveries: readonly [callId: string, Delivery][];
}

/** Only slow callbacks are worth telling others about, and the oldest are first. */
const ANNOUNCED_DELIVERIES = 1_000;
/** An outage of the store ends every lease, and the sidecars join again one by one. This leaves them the time. */
const REJOIN_MS = 15_000;

/** The hosts that are attached to other sidecars, as those last announced them. It announces this one's in turn. */
export class RemoteHosts {
  hosts: readonly RemoteHost[] = [];
  /** The hosts of sidecars that have lately lost their leases. */
  #missing: readonly { readonly host: RemoteHost; readonly untilMs: number }[] = [];
  #deliveries = new Map<string, Delivery>();
  #announced?: string;
  #reads = { begun: 0, shown: 0 };
  #cancelTick?: () => void;

  constructor(
    private readonly peers: Peers,
    private readonly switchboard: Switchboard,
    private readonly clock: Clock,
  ) {
    peers.listen({
      announced: () => void this.refresh().catch(() => {}),
      leaseLost: () => {
        this.#announced = undefined;
      },
    });
    this.#tick();
  }

  stop(): void {
    this.#cancelTick?.();
  }

  listing(offer: Offer): RemoteHost | undefined {
    return this.hosts.find(({ hello }) => lists(hello, offer));
  }

  /** Whether a host lists the offer, or one did whose sidecar may be about to join again. */
  mayList(offer: Offer): boolean {
    return this.listing(offer) !== undefined || this.#missing.some(({ host }) => lists(host.hello, offer));
  }

  delivery(callId: string): Delivery | undefined {
    return this.#deliveries.get(callId);
  }

  async refresh(): Promise<void> {
    const read = ++this.#reads.begun;
    const presences = await this.peers.presences();
    if (read < this.#reads.shown) return;
    this.#reads.shown = read;
    const others = presences.map(({ sidecarId, text }) => ({ sidecarId, ...(JSON.parse(text) as Announcement) }));
    const nowMs = this.clock.nowMs();
    this.#missing = [...this.#missing, ...this.hosts.map((host) => ({ host, untilMs: nowMs + REJOIN_MS }))].filter(
      ({ host, untilMs }) => nowMs < untilMs && !others.some(({ sidecarId }) => sidecarId === host.sidecarId),
    );
    this.#deliveries = new Map(others.flatMap(({ deliveries }) => deliveries));
    this.hosts = others.flatMap(({ sidecarId, hosts }) =>
      hosts.map((host) => ({
        ...host,
        sidecarId,
        hello: fromJson(HelloSchema, host.hello, { ignoreUnknownFields: true }),
      })),
    );
  }

  /** Does nothing if nothing has changed. One that fails is made up for by the next tick. */
  announce(): void {
    const announcement: Announcement = {
      hosts: [...this.switchboard.hosts.values()].map(({ summary }) => ({
        ...summary,
        hello: toJson(HelloSchema, summary.hello),
      })),
      deliveries: this.switchboard
        .deliveredBefore(this.clock.nowMs() - POLL_EVERY_MS / 2)
        .slice(0, ANNOUNCED_DELIVERIES),
    };
    const text = JSON.stringify(announcement);
    if (text === this.#announced) return;
    this.#announced = text;
    this.peers.announce(text).catch(() => {
      this.#announced = undefined;
    });
  }

  #tick(): void {
    this.#cancelTick = this.clock.after(POLL_EVERY_MS, () => this.#tick());
    this.announce();
    this.refresh().catch(() => {});
  }
}
