import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { digits } from "../data/format.js";
import type { Picking } from "../runs/run-list.js";
import { type RunFilter, useRunCount } from "../runs/run-rows.js";
import { useMay } from "../session.js";
import { BulkDialog, type Proposal } from "./bulk-dialog.js";
import { DISMISS, RETRY } from "./changes.js";

export interface Bulk {
  /** Absent for a role that can do nothing with picked runs; likewise `buttons`. */
  readonly picking?: Picking;
  readonly buttons?: VNode;
  /** Draw it outside the list, which goes away once its last run is dealt with. */
  readonly dialog?: VNode;
}

/** Lets an operator retry or dismiss the picked runs of a list or, if none is picked, all that its filter finds. */
export function useBulk(filter: RunFilter): Bulk {
  const key = JSON.stringify(filter);
  const [picked, setPicked] = useState({ key, ids: [] as readonly string[] });
  const [proposal, propose] = useState<Proposal>();
  const pickedIds = picked.key === key ? picked.ids : [];
  const pick = (ids: readonly string[]): void => setPicked({ key, ids });
  const allowed = [useMay(RETRY.method) && RETRY, useMay(DISMISS.method) && DISMISS].filter(
    (change) => change !== false,
  );
  const offers = allowed.flatMap((change) => {
    const narrowed = change.narrow(filter);
    return narrowed ? { change, filter: narrowed, pickedIds } : [];
  });
  if (offers.length === 0) return {};
  function close(hasActed: boolean): void {
    if (hasActed) pick([]);
    propose(undefined);
  }
  return {
    picking: {
      pickedIds,
      toggle: (id) => pick(pickedIds.includes(id) ? pickedIds.filter((other) => other !== id) : [...pickedIds, id]),
    },
    buttons: (
      <div class="buttons">
        {offers.map((offer) => (
          <BulkButton key={offer.change.verb} {...offer} onClick={() => propose(offer)} />
        ))}
      </div>
    ),
    dialog: proposal && <BulkDialog proposal={proposal} onClose={close} />,
  };
}

function BulkButton(props: Proposal & { onClick(): void }): VNode | null {
  const { change, filter, pickedIds, onClick } = props;
  if (!useRunCount(filter)) return null;
  return (
    <button type="button" onClick={onClick}>
      {change.verb} {pickedIds.length > 0 ? `${digits(pickedIds.length)} picked` : change.all}…
    </button>
  );
}
