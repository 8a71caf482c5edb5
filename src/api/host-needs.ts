/** What runs want of hosts, read from the queues in which their callbacks wait. */
import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type HostOffer,
  type ListHostNeedsResponseSchema,
  type ListRunsRequest,
  Obstacle,
  OfferKind,
} from "../../gen/ts/sideflow/v1/run_pb.js";
import type { Offer } from "../core/ports/hosts.js";
import { isFull, lists } from "../host/attached-host.js";
import type { HostHub } from "../host/hub.js";
import { keyOf } from "../host/wire/enums.js";
import type { Ports } from "../runtime/run-type.js";
import { offerOfQueue, offerQueue } from "../runtime/step.js";
import { invalid } from "./wire/requests.js";

const MOST_NEEDS = 100;
/** A console asks every few seconds, and counting a whole backlog would hold up the runs in it. */
const MOST_COUNTED = 10_000;

const OFFER_KINDS: Record<Offer["kind"], OfferKind> = {
  executor: OfferKind.ACTION_TYPE,
  handler: OfferKind.ERROR_HANDLER,
  resource: OfferKind.RESOURCE,
};

export async function listHostNeeds(
  ports: Ports,
  hub: HostHub,
): Promise<MessageInitShape<typeof ListHostNeedsResponseSchema>> {
  const hosts = await hub.allHosts();
  const obstacleTo = (offer: Offer): Obstacle => {
    if (!hub.isOffered(offer)) return Obstacle.HOST_MISSING;
    const listing = hosts.filter(({ hello }) => lists(hello, offer));
    const providers = hosts.filter(({ hello }) => hello.executorProvider && offer.kind === "executor");
    const able = listing.length > 0 ? listing : providers;
    return able.length > 0 && able.every(isFull) ? Obstacle.HOST_BUSY : Obstacle.UNSPECIFIED;
  };
  const offers = await wantedOffers(ports);
  const missingFirst = [false, true].flatMap((isOffered) => offers.filter((each) => hub.isOffered(each) === isOffered));
  const needs = [];
  for (const offer of missingFirst) {
    if (needs.length === MOST_NEEDS) return { needs, hasMore: true };
    const { runs, effects } = await ports.store.countRunsIn(offerQueue(offer), MOST_COUNTED);
    const named = { kind: OFFER_KINDS[offer.kind], name: offer.name };
    if (runs > 0)
      needs.push({ offer: named, obstacle: obstacleTo(offer), runs, hasMoreRuns: effects === MOST_COUNTED });
    await ports.giveWay();
  }
  return { needs };
}

/** The queues to which a list's `lacks_host` and `needs` keep it. Gives nothing if it has neither. */
export async function readQueues(ports: Ports, { lacksHost, needs }: ListRunsRequest): Promise<string[] | undefined> {
  if (!lacksHost && !needs) return undefined;
  const offers = needs ? [readOffer(needs)] : await wantedOffers(ports);
  return offers.filter((offer) => !lacksHost || !ports.hosts.isOffered(offer)).map(offerQueue);
}

async function wantedOffers({ store }: Ports): Promise<Offer[]> {
  return (await store.queues()).sort().flatMap((queue) => offerOfQueue(queue) ?? []);
}

function readOffer({ kind, name }: HostOffer): Offer {
  const known = keyOf(OFFER_KINDS, kind);
  if (!known) throw invalid("needs.kind", `is ${kind}, which is no kind of offer`);
  return { kind: known, name };
}
