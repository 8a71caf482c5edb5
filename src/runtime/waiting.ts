import { OPTIONAL_EFFECT_PREFIX } from "../core/attention.js";
import { type Delivery, describeOffer, type Hosts } from "../core/ports/hosts.js";
import type { Obstacle, Wait } from "../core/wait.js";
import { callIdOf, type Run, type RunType } from "./run-type.js";
import { performerOf } from "./step.js";

const SET_ASIDE: Wait = {
  kind: "OPERATOR",
  description: "an operator to dismiss the fault for which it was set aside",
};

const AWAITED_HOST: Record<Obstacle, string> = {
  HOST_MISSING: "a host that offers",
  HOST_BUSY: "room on a host that offers",
  HOST_UNAVAILABLE: "another try with the host that offers",
  CHAIN_FAULT: "another try with the host that offers",
};

/** Says what a run is waiting for: its open effects, in words for an operator. */
export function waitsOf(type: RunType, run: Run, hosts: Hosts): Wait[] {
  const waits = run.effects.flatMap((effect) => {
    if (effect.kind === "notice") return [];
    const wait = type.waitOf(effect, run.state);
    if (run.record.attention?.fault?.effectIds.includes(effect.id)) return [{ ...wait, ...SET_ASIDE }];
    const offer = performerOf(type, effect).place?.(effect, run.record.id).offer;
    const delivery = hosts.delivery(callIdOf(run.record.id, effect.id)) ?? (offer && { offer });
    if (!delivery) return wait ?? [];
    const asked = { ...wait, ...hostWait(delivery, hosts, wait) };
    // Nothing is amiss when a multisig wallet's signer is away, since it may sign offline or not be needed.
    return effect.id.startsWith(OPTIONAL_EFFECT_PREFIX) ? { ...asked, obstacle: undefined } : asked;
  });
  if (run.record.state !== "RECOVERY_REQUIRED" || waits.some(({ kind }) => kind === "OPERATOR")) return waits;
  return [{ kind: "OPERATOR", description: "an operator to recover or resume it" }, ...waits];
}

function hostWait({ offer, host }: Delivery, hosts: Hosts, own: Wait | undefined): Wait {
  const subject = offer.name;
  const needed = describeOffer(offer);
  if (!host) {
    const obstacle = hosts.isOffered(offer) ? (own?.obstacle ?? "HOST_BUSY") : "HOST_MISSING";
    return { kind: "HOST", description: `${AWAITED_HOST[obstacle]} ${needed}`, subject, obstacle };
  }
  const since = new Date(host.sinceMs).toISOString();
  const description = `an answer from host ${host.name} (${host.id}), asked as ${needed} at ${since}`;
  return { kind: "ANSWER", description, subject, hostId: host.id, hostName: host.name, sinceMs: host.sinceMs };
}
