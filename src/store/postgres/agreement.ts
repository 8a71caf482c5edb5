/** Any sidecar of a store may build, send and watch any transaction, so they must all do it by the same rules. */
import { Refusal } from "../../core/errors.js";

export interface SharedSettings {
  /** A sidecar whose version is higher than all the others' may join with different settings. */
  readonly version: number;
  /** By the setting's name, a digest of its value. */
  readonly digests: Readonly<Record<string, string>>;
}

export function disagreement(own: SharedSettings, peer: SharedSettings): Refusal {
  const names = Object.keys({ ...own.digests, ...peer.digests });
  const differing = names.filter((name) => own.digests[name] !== peer.digests[name]).join(", ");
  const remedy = `Give it the same, or set settingsVersion to ${peer.version + 1} if the change is meant`;
  return new Refusal(
    "wrong-state",
    "SETTINGS_DISAGREE",
    `this sidecar differs from the others in ${differing}. ${remedy}`,
  );
}
