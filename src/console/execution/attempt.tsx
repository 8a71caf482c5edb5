import { durationMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { type Attempt, AttemptState, type Inclusion, Settlement } from "../../../gen/ts/sideflow/v1/execution_pb.js";
import type { GetChainTipResponse } from "../../../gen/ts/sideflow/v1/txflow_pb.js";
import { ActionButton } from "../actions/action-button.js";
import { abandon, recover } from "../actions/actions.js";
import { ada, count, digits, span, words } from "../data/format.js";
import { Badge, Facts, Id, Time, type Tone } from "../parts/text.js";
import { type Fate, fateOf } from "./fate.js";

const FATES: Record<Fate, readonly [Tone, string]> = {
  settled: ["good", "Paid and settled"],
  inBlock: ["busy", "In a block, not yet settled"],
  mayLand: ["warning", "May still land"],
  abandoned: ["danger", "Abandoned"],
  unpaid: ["quiet", "Can never land"],
};

const UNPAID_BECAUSE: Partial<Record<Settlement, string>> = {
  [Settlement.EXPIRED]: "It, or a transaction that it builds on, expired",
  [Settlement.CONFLICTED]: "It, or a transaction that it builds on, lost an input to another",
  [Settlement.ABANDONED]: "An operator declared that it will not land",
};

interface Props {
  readonly executionId: string;
  readonly attempt: Attempt;
  readonly isRepairable: boolean;
  /** Absent while the backend cannot be read. */
  readonly chain?: GetChainTipResponse;
}

export function AttemptView({ executionId, attempt, isRepairable, chain }: Props): VNode {
  const fate = fateOf(attempt);
  const [tone, fateText] = FATES[fate];
  const blocks = attempt.inclusions.map((seen) => <Block key={seen.block?.hash} inclusion={seen} chain={chain} />);
  return (
    <div class="attempt">
      <header>
        <h4>Attempt {attempt.attemptNumber}</h4>
        <Badge tone={tone}>{fateText}</Badge>
        {isRepairable && (fate === "mayLand" || fate === "inBlock") && (
          <div class="buttons">
            <ActionButton action={recover(executionId, attempt)} />
            {fate === "mayLand" && <ActionButton action={abandon(executionId, attempt)} />}
          </div>
        )}
      </header>
      <Facts
        of={[
          ["Transaction", <Id key="hash">{attempt.transactionHash}</Id>],
          ["Last recorded", [words(AttemptState[attempt.state]), attempt.errorCode].filter(Boolean).join(" · ")],
          ["Settled because", UNPAID_BECAUSE[attempt.settlement]],
          ["Blocks", blocks.length > 0 && blocks],
          ["Expiry", `Slot ${digits(attempt.validToSlot)}${fate === "mayLand" ? timeLeft(attempt, chain) : ""}`],
          ["Fee", ada(attempt.feeLovelace)],
        ]}
      />
    </div>
  );
}

function Block({ inclusion, chain }: { inclusion: Inclusion; chain?: GetChainTipResponse }): VNode {
  const { block, observedAt, rolledBack } = inclusion;
  const height = block?.height ?? 0n;
  // The tip is read apart from the run, and may be the older of the two.
  const depth = chain?.tip && chain.tip.height >= height && ` · depth ${digits(chain.tip.height - height)}`;
  return (
    <span class="line" title={block?.hash}>
      Height {digits(height)}, seen <Time at={observedAt} />{" "}
      {rolledBack ? <Badge tone="danger">Rolled back</Badge> : depth}
    </span>
  );
}

function timeLeft({ validToSlot }: Attempt, chain?: GetChainTipResponse): string {
  if (!chain?.tip || !chain.slotLength) return "";
  const slots = validToSlot - chain.tip.slot;
  if (slots <= 0n) return ", which the tip has passed. More blocks will settle it";
  return `, in about ${span(Number(slots) * durationMs(chain.slotLength))} (the tip is ${count(slots, "slot")} short of it)`;
}
