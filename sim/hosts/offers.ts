import type { Hello } from "../../gen/ts/sideflow/v1/host_pb.js";
import { PAYERS, TREASURY_ALIAS } from "../chain/ledger.js";
import { HOSTED_REFS } from "../chain/vault.js";
import { SECRET_REF } from "../world/planted-values.js";
import type { Random } from "../world/random.js";
import { ACTION_TYPE, HOST_HANDLER } from "./answers.js";

export type Offers = Pick<Hello, "actionTypes" | "errorHandlers" | "resourceRefs">;

const EVERYTHING: Offers = {
  actionTypes: [ACTION_TYPE],
  errorHandlers: [HOST_HANDLER],
  resourceRefs: ["account://*", SECRET_REF],
};

/** What each host offers. If they `divide` the work, each thing has one host, which may be on any sidecar. */
export function drawOffers(random: Random, divide: boolean): Offers[] {
  if (!divide) return Array(random.between(1, 2)).fill(EVERYTHING);
  const hosts = Array.from(
    { length: random.between(2, 3) },
    (): Offers => ({ actionTypes: [], errorHandlers: [], resourceRefs: [] }),
  );
  random.pick(hosts).actionTypes.push(ACTION_TYPE);
  random.pick(hosts).errorHandlers.push(HOST_HANDLER);
  for (const ref of [SECRET_REF, TREASURY_ALIAS, ...PAYERS.map(({ ref }) => ref), ...HOSTED_REFS])
    random.pick(hosts).resourceRefs.push(ref);
  return hosts.filter((offers) => Object.values(offers).flat().length > 0);
}
