import type { BuildRequest } from "../../core/ports/builder.js";
import { PUBLIC_NETWORKS } from "../networks.js";
import { refuse } from "./build-error.js";
import type { Lock } from "./native-script.js";

export interface Validity {
  readonly fromSlot?: number;
  /** Always set: only expiry can prove that a transaction which was sent will never land. */
  readonly toSlot: number;
}

/** Written slots win. The others default to the widest interval inside every time lock that the transaction relies on. */
export function validityOf(request: BuildRequest, locks: readonly Lock[], runsPlutus: boolean): Validity {
  const { plan, tipSlot, defaultValidToSlot } = request;
  const latestSlot = runsPlutus ? requireSafeZone(request) : Number.POSITIVE_INFINITY;
  const slots = (kind: Lock["kind"]): number[] => locks.flatMap((lock) => (lock.kind === kind ? lock.slot : []));
  const starts = slots("from");
  const fromSlot = plan.validFromSlot ?? (starts.length > 0 ? Math.max(...starts) : undefined);
  const toSlot = plan.validToSlot ?? Math.min(defaultValidToSlot, latestSlot, ...slots("to"));
  if (toSlot <= tipSlot) refuse(`The transaction would expire at slot ${toSlot}, and the chain is at slot ${tipSlot}`);
  if (fromSlot !== undefined && fromSlot >= toSlot) {
    refuse(`The transaction would start at slot ${fromSlot} but expire at slot ${toSlot}; write a later valid_to_slot`);
  }
  return { fromSlot, toSlot };
}

/**
 * A Plutus script sees slots as times, and a node will convert only those within the safe zone after its tip.
 * Refuses a written slot beyond it, and returns the latest expiry that fits.
 */
function requireSafeZone(request: BuildRequest): number {
  const known = PUBLIC_NETWORKS.find(({ name }) => name === request.network);
  const { plan, tipSlot, safeZoneSlots = known?.safeZoneSlots } = request;
  if (safeZoneSlots === undefined) return Number.POSITIVE_INFINITY;
  const latestSlot = tipSlot + safeZoneSlots;
  const refuseSlot = (field: string, slot: number): never =>
    refuse(
      `${field} ${slot} is too far ahead. A transaction that runs a Plutus script must expire by slot ${latestSlot}, ` +
        `the end of the safe zone of ${safeZoneSlots} slots after the tip; write an earlier slot, or run the step later`,
    );
  const { validFromSlot = 0, validToSlot = 0 } = plan;
  if (validToSlot > latestSlot) refuseSlot("valid_to_slot", validToSlot);
  if (validFromSlot >= latestSlot) refuseSlot("valid_from_slot", validFromSlot);
  return latestSlot;
}
