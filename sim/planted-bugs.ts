/** Bugs that the simulator must catch. Each is a small edit of the source, made in a temporary copy. */
import type { Focus } from "./casts.js";

/** The path is from the project's root, and the text must occur in that file exactly once. */
export type Edit = readonly [file: string, text: string, replacement: string];

/** Its focus keeps the hunt to the runs in which it can show. */
export interface PlantedBug extends Focus {
  readonly name: string;
  /** There are several where a rule is guarded in several places. */
  readonly edits: readonly Edit[];
}

const LEDGER_BUGS: readonly PlantedBug[] = [
  {
    name: "no conflict rule for a rebuild",
    edits: [
      [
        "src/runtime/execution/step-build.ts",
        "return { context, spender, wallets, earlier, ...inputs };",
        "return { context, spender, wallets, earlier: [], ...inputs };",
      ],
    ],
    cast: "rough-execution",
  },
  {
    name: "exclusion not forced",
    edits: [["src/ledger/exclusion.ts", "if (coin) chosen.push(coin);", ""]],
    cast: "rough-execution",
  },
  {
    name: "exclusion not checked",
    edits: [["src/ledger/exclusion.ts", "if (others.length === 0) return true;", "return true;"]],
    cast: "rough-execution",
  },
  {
    name: "a line with an ancestor taken for dead",
    edits: [
      [
        "src/ledger/exclusion.ts",
        "if (!rival || excludes(chosen, rival)) continue;",
        "if (!rival || bodies.get(hash).parents.length > 0 || excludes(chosen, rival)) continue;",
      ],
      [
        "src/ledger/exclusion.ts",
        "return !rival || conflicts(line, rival);",
        "return !rival || bodies.get(hash).parents.length > 0 || conflicts(line, rival);",
      ],
    ],
    cast: "crowd",
  },
  {
    name: "reservations ignored",
    edits: [["src/runtime/execution/step-build.ts", 'contention === "ALLOW"', "true"]],
    cast: "crowd",
  },
  {
    name: "earmarks ignored",
    edits: [
      ["src/ledger/commitments.ts", "if (!isOwn && spender.ignoresReservations) continue;", "if (!isOwn) continue;"],
    ],
    cast: "crowd",
  },
  {
    name: "a live body's inputs not counted as spent",
    edits: [
      [
        "src/ledger/commitments.ts",
        "for (const input of inputs) spent.set(input, hash);\n    if (!isSound)",
        "if (!isSound)",
      ],
    ],
    cast: "crowd",
  },
  {
    name: "a settled body's inputs left to the index",
    edits: [["src/runtime/chain/wallet-reader.ts", "utxos.length === 0 ? []", "true ? []"]],
    cast: "crowd",
  },
  {
    name: "twin bodies",
    edits: [
      ["src/ledger/verdict.ts", "if (twinRunId !== undefined)", "if (false)"],
      ["src/store/sqlite/commit.ts", 'return new CommitConflict("body");', "continue;"],
    ],
    cast: "crowd",
  },
  {
    name: "expiry judged by the tip alone",
    edits: [
      [
        "src/ledger/sighting.ts",
        "fate && tipHeight - fate.height >= settlementDepth",
        'fate && (fate.kind === "expired" || tipHeight - fate.height >= settlementDepth)',
      ],
    ],
    cast: "rough-execution",
  },
  {
    name: "a rival believed at the tip",
    edits: [
      [
        "src/ledger/sighting.ts",
        "fate && tipHeight - fate.height >= settlementDepth",
        'fate && (fate.kind === "lost" || tipHeight - fate.height >= settlementDepth)',
      ],
      ["src/ledger/rivals.ts", "tipHeight - rivalHeight >= settlementDepth", "true"],
      ["src/ledger/rivals.ts", " && tipHeight >= fromHeight + 2 * settlementDepth", ""],
    ],
    cast: "rough-execution",
  },
  {
    name: "inclusion settled a block early",
    edits: [
      [
        "src/txflow/execution/sightings.ts",
        "if (depth >= draft.execution.request.settlementDepth)",
        "if (depth + 1 >= draft.execution.request.settlementDepth)",
      ],
    ],
    cast: "rough-execution",
  },
  {
    name: "a loss not inherited",
    edits: [["src/ledger/fates.ts", "...parents.map((parent) => lossOf(bodies.get(parent))),", ""]],
    cast: "rough-execution",
  },
  {
    name: "a loss to our own body unnoticed",
    edits: [
      ["src/ledger/fates.ts", "...transaction.inputs.map((input) => lostAt(spentAt.get(formatOutputRef(input)))),", ""],
    ],
    cast: "rough-execution",
  },
  {
    name: "a loss to a stranger unnoticed",
    edits: [["src/ledger/rivals.ts", "if (!isOverdue(body, tipHeight)) continue;", "continue;"]],
    cast: "rough-execution",
  },
  {
    name: "fates kept after a rollback",
    edits: [["src/store/tables/follower.ts", "yield voidFatesAbove({ network, height: keptHeight });", ""]],
    cast: "rough-execution",
  },
  {
    name: "a fork unnoticed",
    edits: [["src/core/ports/chain-reading.ts", "return followsPoint ? blocks : undefined;", "return blocks;"]],
    cast: "rough-execution",
  },
  {
    name: "the follower skips blocks",
    edits: [
      ["src/core/ports/chain-reading.ts", "Math.max(nextHeight, fromHeight)", "Math.max(nextHeight, tip.height)"],
    ],
    cast: "rough-execution",
  },
  {
    name: "an item batched again while its attempt is live",
    edits: [["src/payout/batch.ts", "mayPay || !hasEnded(state)", "!hasEnded(state)"]],
    cast: "rough-payout",
  },
];

const RUNTIME_BUGS: readonly PlantedBug[] = [
  {
    name: "reply before commit",
    edits: [
      [
        "src/runtime/runs.ts",
        "stored = await this.ports.store.commit(commit, footprint);",
        `const storing = this.ports.store.commit(commit, footprint);
        if (commit.request) {
          storing.then((result) => this.#listeners.map((l) => l.committed(run, commit, result)), ignore);
          slot.run = run;
          return true;
        }
        stored = await storing;`,
      ],
    ],
    cast: "workflow",
  },
  {
    name: "a stale answer accepted",
    edits: [
      [
        "src/host/switchboard.ts",
        "const pending = this.#pending.get(callbackId);",
        `const family = callbackId.replace(/execute-\\d+$/, "execute-");
        const pending = this.#pending.get(callbackId) ?? this.#pending.values().find((p) => p.call.id.startsWith(family));`,
      ],
    ],
    cast: "workflow",
  },
  {
    name: "a skipped event number",
    edits: [
      [
        "src/runtime/step.ts",
        "const { record: old } = before;",
        `const skipped = before.record.state === "FAILED" && change.decision?.events.length ? 1 : 0;
        const old = { ...before.record, lastSequence: before.record.lastSequence + skipped };`,
      ],
    ],
    cast: "workflow",
  },
  {
    name: "a timer lost on restart",
    edits: [
      [
        "src/runtime/dispatcher.ts",
        "this.wake(await this.ports.store.queues());",
        'this.wake((await this.ports.store.queues()).filter((queue) => queue !== "workflow.timer"));',
      ],
    ],
    cast: "workflow",
  },
  {
    name: "a reused request id taken for a repeat",
    edits: [
      [
        "src/runtime/commands.ts",
        "    // Giving the first call's reply",
        "if (earlier) return { reply: earlier.outcome }; //",
      ],
    ],
    cast: "execution",
  },
  {
    name: "a stranger taken for a child",
    edits: [["src/runtime/children.ts", "stored.record.parentId === parent.id && ", ""]],
    cast: "child",
  },
  {
    name: "a payment after the end kept quiet",
    edits: [["src/txflow/execution/attention.ts", "[paidTwice, rolledBack, paidLate]", "[paidTwice, rolledBack]"]],
    cast: "execution",
  },
  {
    name: "an unpaid payout kept quiet",
    edits: [["src/payout/summary.ts", "hasEnded(state) ? errorOf(payout) : payout.packing?.cause", "undefined"]],
    cast: "payout",
  },
  {
    name: "attention not carried to the parent",
    edits: [["src/runtime/attention.ts", "isNews ? { inherited } : undefined", "undefined"]],
    cast: "child",
  },
  {
    name: "retention takes a run that needs attention",
    edits: [["src/store/tables/retention.ts", 'eb("needs_attention", "=", 1),', ""]],
    cast: "workflow",
  },
  {
    name: "no check for a stale run",
    edits: [["src/runtime/runs.ts", "if (!slot.run || !(await this.#isStale(", "if (slot || !(await this.#isStale("]],
    sidecars: 3,
  },
  {
    name: "no polling for effects",
    edits: [["src/runtime/peer-watch.ts", "await this.peers.dueTimes()", "[]"]],
    cast: "workflow",
    sidecars: 3,
  },
  {
    name: "no polling for runs that moved",
    edits: [["src/runtime/peer-watch.ts", "await runs.catchUp();", ""]],
    cast: "workflow",
    sidecars: 3,
  },
  {
    name: "the cause of a commit ignored",
    edits: [["src/runtime/step.ts", "      cause,\n", ""]],
    cast: "payout",
    sidecars: 3,
  },
];

const RESTORE_BUGS: readonly PlantedBug[] = [
  {
    name: "a mark that a repeat does not reproduce",
    edits: [["src/ledger/marks.ts", 'startKey === undefined ? ["id", id]', 'id ? ["id", id]']],
    cast: "execution",
    restores: 1,
  },
  {
    name: "a catch-up that does not wait for the index",
    edits: [["src/runtime/restore/reconciler.ts", 'if (kinds.includes("behind")) return;', ""]],
    cast: "crowd",
    restores: 1,
  },
  {
    name: "a catch-up that begins at the tip",
    edits: [
      ["src/runtime/restore/history-reader.ts", "fromHeight: Math.max(0, fromHeight)", "fromHeight: point.height"],
    ],
    cast: "execution",
    restores: 1,
  },
  {
    name: "a step that does not adopt",
    edits: [["src/runtime/restore/step.ts", 'if (match.kind === "certain")', "if (false)"]],
    cast: "child",
    restores: 1,
  },
  {
    name: "a batch's items not looked for",
    edits: [["src/ledger/marks.ts", "overlap(intention.mark, mark)", "!intention.mark.items"]],
    cast: "payout",
    restores: 1,
  },
  {
    name: "a backup that is not held",
    edits: [
      ["src/ledger/restore-hold.ts", "  if (isOpen(hold)) {", '  if (isOpen(hold) && hold.cause !== "backup") {'],
    ],
    cast: "rough-execution",
    restores: 1,
  },
  {
    name: "a store that is behind not held",
    edits: [
      ["src/ledger/restore-hold.ts", "  if (isOpen(hold)) {", '  if (isOpen(hold) && hold.cause !== "behind") {'],
    ],
    cast: "crowd",
    restores: 1,
  },
  {
    name: "a hold that ends too soon",
    edits: [["src/ledger/restore-hold.ts", "settled.slot >= untilSlot", "settled.slot >= untilSlot - 15"]],
    cast: "rough-execution",
    restores: 1,
  },
  {
    name: "definitions remembered across a failover",
    edits: [["src/runtime/peer-watch.ts", "definitions.forgetAll();", ""]],
    cast: "payout",
    sidecars: 3,
    restores: 1,
  },
  {
    name: "runs remembered across a failover",
    edits: [["src/runtime/peer-watch.ts", "runs.forgetAll();", ""]],
    cast: "execution",
    sidecars: 3,
    restores: 1,
  },
];

const MULTISIG_BUGS: readonly PlantedBug[] = [
  {
    name: "witnesses forgotten at a restart",
    edits: [
      [
        "src/txflow/execution/resuming.ts",
        "  if (!draft.isActive) return;",
        "  for (const step of execution.steps) for (const attempt of step.attempts) attempt.witnesses = undefined; if (!draft.isActive) return;",
      ],
    ],
    cast: "multisig",
  },
  {
    name: "a half-signed body replaced at a resume",
    edits: [["src/txflow/execution/resuming.ts", "if (isWorthKeeping(attempt))", "if (false)"]],
    cast: "multisig",
  },
  {
    name: "an absent signer waited for",
    edits: [["src/txflow/execution/signatures.ts", ".some(({ isOptional }) => !isOptional)", ".length > 0"]],
    cast: "multisig",
  },
  {
    name: "a cancelled round's items freed at once",
    edits: [
      [
        "src/payout/batch.ts",
        "if (mayPay || !hasEnded(state)) {",
        'if ((mayPay && (state !== "CANCELLED" || bodies.some((body) => body.signedRow))) || !hasEnded(state)) {',
      ],
    ],
    cast: "rough-multisig-payout",
  },
];

const PAYMENT_MACHINE = "src/payout/queue/payment-machine.ts";

const QUEUE_BUGS: readonly PlantedBug[] = [
  {
    name: "an id taken for each reference",
    edits: [["src/runtime/queue/batches.ts", "wallet: manifest.wallet", "wallet: undefined"]],
    cast: "payments",
  },
  {
    name: "a payment cancelled under its body",
    edits: [
      [
        PAYMENT_MACHINE,
        'if (stage.kind === "waiting") return { decision: cancelled(',
        'if (stage.kind === "waiting" || stage.kind === "batched") return { decision: cancelled(',
      ],
    ],
    cast: "payments",
  },
  {
    name: "a withdrawn batch given up with its body",
    edits: [
      [
        "src/runtime/queue/batches.ts",
        'if (report.kind === "live") {',
        'if (batch.isWithdrawn) return void (await job.apply(({ state }) => ({ decision: settle(state, batch.number, { kind: "unpaid", cause: "lost" }) }))); if (report.kind === "live") {',
      ],
    ],
    cast: "payments",
  },
  {
    name: "receipts that all name the first output",
    edits: [
      ["src/runtime/queue/batches.ts", "outcome.blockHeight, outputIndex }", "outcome.blockHeight, outputIndex: 0 }"],
    ],
    cast: "payments",
  },
  {
    name: "a receipt lost in retention",
    edits: [["src/runtime/queue/payments.ts", "store.deletedRunWith(startKey)", "store.deletedRunWith(id)"]],
    cast: "payments",
  },
  {
    name: "a payment's mark that a repeat does not reproduce",
    edits: [["src/payout/queue/found-payments.ts", '["payment", wallet, item.id]', "[arguments[2].runId]"]],
    cast: "payments",
    restores: 1,
  },
  {
    name: "a live body not counted against the cap",
    edits: [["src/ledger/spending.ts", "untilMs: OPEN_ENDED }", "untilMs: 0 }"]],
    cast: "capped",
  },
  {
    name: "a day of twelve hours",
    edits: [["src/txflow/execution/charges.ts", "nowMs + DAY_MS", "nowMs + DAY_MS / 2"]],
    cast: "capped",
  },
  {
    name: "one room under the cap given twice",
    edits: [
      ["src/store/sqlite/commit.ts", 'return new CommitConflict("charge");', "break;"],
      [
        "src/store/sqlite/commit.ts",
        ".values({ wallet, serial, key, until_ms, charge })",
        ".values({ wallet, serial: sql`(select coalesce(max(serial), 0) + 1 from charges)`, key, until_ms, charge })",
      ],
    ],
    cast: "capped",
    sidecars: 3,
  },
  {
    name: "a cap that binds only its own reference",
    edits: [["src/ledger/wallet-rules.ts", "spenders.includes(wallet) || signing.some(", "signers.some("]],
    cast: "capped",
  },
  {
    name: "a payout's share not kept for it",
    edits: [["src/payout/reservation.ts", "charges: [charge] }", "charges: [] }"]],
    cast: "capped",
  },
];

const SAGA_BUGS: readonly PlantedBug[] = [
  {
    name: "a compensation not crossed off",
    edits: [
      [
        "src/workflow/durable/compensation.ts",
        "  step.head.queue = [];\n  crossOff(step);",
        '  step.head.queue = [];\n  if (step.head.historyLength % 2) crossOff(step);\n  else enterPhase(step, "undoing");',
      ],
    ],
    cast: "saga",
  },
  {
    name: "the oldest visit not compensated",
    edits: [
      [
        "src/workflow/durable/compensation.ts",
        "if (head.saga?.left !== 0) return;",
        "if (!head.saga || head.saga.left > 1 || head.branches.length > 0) return;",
      ],
    ],
    cast: "saga",
  },
  {
    name: "a second cancel compensates again",
    edits: [
      [
        "src/workflow/durable/unwinding.ts",
        'if (hasBegunToUndo(head)) return "unchanged";',
        "if (hasBegunToUndo(head)) return void beginUndoing(step);",
      ],
    ],
    cast: "saga",
  },
  {
    name: "an item not compensated",
    edits: [
      [
        "src/workflow/durable/durable-step.ts",
        "recordVisit(step, branch, node, output);\n    completeItem",
        "completeItem",
      ],
    ],
    cast: "saga",
  },
  {
    name: "an action under way not awaited",
    edits: [
      [
        "src/workflow/durable/unwinding.ts",
        'if (branch.activity.kind === "executing") return !isUnsent(step, branch);',
        "",
      ],
    ],
    cast: "saga",
  },
  {
    name: "a completed sub-workflow not undone",
    edits: [
      ["src/workflow/durable/children.ts", "recordChild(step, child, report);\n    completeChild", "completeChild"],
    ],
    cast: "saga",
  },
  {
    name: "a compensation given the latest inputs",
    edits: [
      [
        "src/workflow/machine/actions.ts",
        "if (isCompensation(branch)) return { value: branch.visit?.entry.input ?? EMPTY_OBJECT };",
        "",
      ],
    ],
    cast: "saga",
  },
  {
    name: "undoing before a payment is settled",
    edits: [["src/workflow/durable/unwinding.ts", 'else if (hasPaid(head)) enterPhase(step, "settling");', ""]],
    cast: "paying-saga",
  },
  {
    name: "outputs collected as they end",
    edits: [
      [
        "src/workflow/durable/for-each.ts",
        "addRow(step, outputSeriesOf(loop), item, outcome);",
        "addRow(step, outputSeriesOf(loop), loop.endedCount, outcome);",
      ],
    ],
    cast: "saga",
  },
  {
    name: "a return runs completed items again",
    edits: [["src/workflow/durable/loop-entry.ts", "if (earlier && isSameWork(", "if (false && isSameWork("]],
    cast: "saga",
  },
  {
    name: "items that share a lineage",
    edits: [["src/runtime/workflow/children.ts", "const part = { item, generation,", "const part = { generation,"]],
    cast: "paying-saga",
    restores: 1,
  },
];

const CREDITING = "src/runtime/deposit/crediting.ts";
const ROUND = "src/runtime/deposit/round.ts";

const DEPOSIT_BUGS: readonly PlantedBug[] = [
  {
    name: "a deposit credited before it is settled",
    edits: [
      [
        "src/runtime/deposit/reading.ts",
        "reach.tipHeight - settlementDepthOn(",
        "reach.tipHeight + 1 - settlementDepthOn(",
      ],
    ],
    cast: "deposits",
  },
  {
    name: "a deposit's credit not held",
    edits: [
      [
        "src/deposit/holds.ts",
        "const credits = deposit.credits.map(",
        "const credits = deposit.credits.slice(0, 0).map(",
      ],
    ],
    cast: "deposits",
  },
  {
    name: "our change taken for a deposit",
    edits: [[CREDITING, "return async (arrival) => isOwnChange(arrival, built);", "return async () => false;"]],
    cast: "deposits",
  },
  {
    name: "an outside wallet's change taken for a deposit",
    edits: [[CREDITING, "if (!mayBeChange(arrival)) return false;", "return false;"]],
    cast: "deposits",
  },
  {
    name: "no look-back for a deposit that begins late",
    edits: [[ROUND, "if (nextHeight <= block.height) lookBacks.push({ address, nextHeight });", ""]],
    cast: "deposits",
  },
  {
    name: "progress stored before the deposits are credited",
    edits: [
      [
        ROUND,
        "const { arrivals, through } = reading;",
        "const { arrivals, through } = reading; await this.#save({ block: through });",
      ],
    ],
    cast: "deposits",
  },
  {
    name: "a lagging index taken to have no deposit",
    edits: [
      [
        "src/runtime/deposit/arrivals.ts",
        'if (listing.kind === "behind") return listing;',
        'if (listing.kind === "behind") continue;',
      ],
    ],
    cast: "deposits",
  },
];

const APPROVAL_BUGS: readonly PlantedBug[] = [
  {
    name: "a host's approval counted",
    edits: [["src/workflow/durable/approvals.ts", 'role !== "approver" && role !== "operator"', 'role === "reader"']],
    cast: "workflow",
  },
  {
    name: "one person counted twice",
    edits: [["src/workflow/durable/approvals.ts", "isSamePerson(approver.name, name)", "false"]],
    cast: "child-payout",
  },
  {
    name: "a declined payout left sealed",
    edits: [["src/runtime/workflow/answers.ts", "payout && isExecutable(payout)", "false"]],
    cast: "child-payout",
  },
  {
    name: "a wait that misses its instant",
    edits: [
      ["src/workflow/machine/fixed-on-entry.ts", "undefined : { untilMs }", "undefined : { untilMs: untilMs + 1 }"],
    ],
    cast: "workflow",
  },
  {
    name: "marks that follow a renamed node",
    edits: [["src/runtime/workflow/children.ts", "lineageIdOf(state, nodeId)", "nodeId"]],
    cast: "child",
    restores: 1,
  },
];

const SCHEDULE_BUGS: readonly PlantedBug[] = [
  {
    name: "a due time with a new key at each try",
    edits: [
      [
        "src/runtime/schedule/schedule-type.ts",
        "const startKey = occasionKey(name, occasion);",
        "const startKey = occasionKey(name, occasion) + (await store.lastEventPosition());",
      ],
    ],
    cast: "schedule",
  },
  {
    name: "a missed time that leaves no event",
    edits: [["src/schedule/machine.ts", "if (firstMs === endMs) return [];", "return [];"]],
    cast: "schedule",
  },
  {
    name: "a queued time that is never woken",
    edits: [["src/runtime/step.ts", "if (scheduleLabel) wakeKeys.add(endWakeKey(scheduleLabel));", ""]],
    cast: "schedule",
  },
];

export const PLANTED_BUGS: readonly PlantedBug[] = [
  ...LEDGER_BUGS,
  ...RUNTIME_BUGS,
  ...RESTORE_BUGS,
  ...SCHEDULE_BUGS,
  ...APPROVAL_BUGS,
  ...DEPOSIT_BUGS,
  ...MULTISIG_BUGS,
  ...QUEUE_BUGS,
  ...SAGA_BUGS,
];
