import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { ChainError } from "../../core/ports/chain.js";
import { type Caller, hasEnded } from "../../core/run.js";
import type { Signal } from "../../core/signal.js";
import { addItems, type Chunk, draft, faultOf, type ItemProblem, requireSealed, seal } from "../../payout/drafting.js";
import { type Item, normalize, normalizeAddress, type StoredItem } from "../../payout/item.js";
import { cancel, execute, resume, retry } from "../../payout/machine.js";
import {
  type ItemState,
  itemStateOf,
  itemsIn,
  type Parent,
  type Payout,
  runStateOf,
  type Terms,
} from "../../payout/payout.js";
import { DEFAULT_PAYOUT_POLICY, type PayoutPolicy } from "../../payout/policy.js";
import { first, type Ranges, union, without } from "../../payout/ranges.js";
import { normalizeReference } from "../../txflow/transaction/references.js";
import type { Batches } from "../execution/batches.js";
import type { Change, Decide } from "../run-type.js";
import type { Runtime } from "../runtime.js";
import type { ChildRunner } from "../workflow/children.js";
import { childRunner } from "./child-runner.js";
import { type Context, findItems, KEY_PREFIX, type PayoutType, readItems, storedList } from "./context.js";
import { type EarlierItem, type EarlierQuery, findEarlierItems, type ItemPlace } from "./earlier-items.js";
import { payoutType } from "./payout-type.js";
import { type Preview, preview } from "./preview.js";
import { UnstoredList } from "./unstored-list.js";

/** Items that are measured in one turn of the event loop. */
const MEASURED_AT_ONCE = 100;

export interface Receipt extends StoredItem {
  /** Its place in the list, from 1. */
  readonly position: number;
  readonly state: ItemState;
}

/** Payouts on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Payouts {
  readonly children: ChildRunner;
  readonly #context: Context;
  readonly #type: PayoutType;
  readonly #dryRuns = new Set<UnstoredList>();

  constructor(
    private readonly runtime: Runtime,
    private readonly batches: Batches,
    private readonly policy: PayoutPolicy = DEFAULT_PAYOUT_POLICY,
  ) {
    this.#context = { ports: runtime.ports, batches };
    this.#type = payoutType(this.#context);
    this.children = childRunner(runtime, this);
    runtime.runs.register(this.#type);
  }

  async draft(key: string, written: Terms, caller: Caller = {}): Promise<{ id: string; created: boolean }> {
    const { runs, definitions, ports } = this.runtime;
    const terms = await this.#admit(written);
    const id = ports.newId();
    const identity = { id, name: "payout", startKey: KEY_PREFIX + key, requestDigest: sha256(JSON.stringify(terms)) };
    const definition = await definitions.save(this.#type, "payout");
    const creation = await runs.create(this.#type, { ...identity, definition }, () => draft(id, terms), caller);
    if (creation.created) return { id, created: true };
    const { existing } = creation;
    if (existing.requestDigest === identity.requestDigest) return { id: existing.id, created: false };
    const message = `Payout ${existing.id} has this key, with another payer or another rule for small outputs. A new key pays the list anew`;
    throw new Refusal("conflict", "PAYOUT_KEY_CONFLICT", message);
  }

  async addItems(
    id: string,
    items: readonly Item[],
    caller: Caller = {},
  ): Promise<{ problems: readonly ItemProblem[]; itemCount: number }> {
    const candidates = await this.#measure(items);
    return this.#update(id, caller, async ({ state }) => {
      const known = await findItems(
        this.runtime.ports.store,
        id,
        items.map((item) => item.id),
      );
      const { decision, problems } = addItems(
        state,
        { candidates, known: known.map(({ entry }) => entry) },
        this.policy,
      );
      return { decision, reply: { problems, itemCount: (decision?.state ?? state).tally.itemCount } };
    });
  }

  seal(id: string, expectedCount?: number, caller: Caller = {}): Promise<void> {
    return this.#update(id, caller, ({ state }) => ({ decision: seal(state, expectedCount), reply: undefined }));
  }

  async preview(id: string, signal: Signal): Promise<Preview> {
    const payout = await this.get(id);
    requireSealed(payout);
    return withChain(() => preview(this.#context, storedList(this.runtime.ports.store, payout), signal));
  }

  /** Gives each chunk's problems and then, if there were none, the preview. It stores nothing. */
  async *dryRun(
    written: Terms,
    chunks: AsyncIterable<readonly Item[]>,
    signal: Signal,
  ): AsyncGenerator<{ problems: readonly ItemProblem[]; preview?: Preview }> {
    const list = new UnstoredList(this.runtime.ports.newId(), await this.#admit(written), this.policy);
    this.#dryRuns.add(list);
    try {
      let isSound = true;
      for await (const items of chunks) {
        this.#requireRoomBeside(list);
        const problems = list.add(await this.#measure(items));
        isSound &&= problems.length === 0;
        yield { problems };
      }
      if (isSound) yield { problems: [], preview: await withChain(() => preview(this.#context, list.seal(), signal)) };
    } finally {
      this.#dryRuns.delete(list);
    }
  }

  earlierItems(query: EarlierQuery, after: ItemPlace | undefined, limit: number): Promise<EarlierItem[]> {
    requireOnePage("item ids", query.itemIds);
    requireOnePage("addresses", query.addresses);
    const { fromRef, itemIds, addresses } = query;
    const normal = { fromRef: normalPayer(fromRef), itemIds, addresses: addresses.map(normalizeAddress) };
    return findEarlierItems(this.runtime.ports, normal, after, limit);
  }

  /** Tells whether this call started it. */
  async execute(id: string, digest: string, caller: Caller = {}): Promise<boolean> {
    const spendingIdentities = await this.#identitiesOf(id);
    return this.#update(id, caller, ({ state }) => {
      const decision = execute(state, { digest, policy: this.policy, spendingIdentities });
      return { decision, reply: decision !== undefined };
    });
  }

  /** Executes it for a workflow's action or, when that action asks anew, resumes it. */
  async executeFor(parent: Parent, id: string, digest: string, caller: Caller): Promise<void> {
    const spendingIdentities = await this.#identitiesOf(id);
    await this.#update(id, caller, ({ state }) => {
      const owner = state.parent;
      if (owner && (owner.id !== parent.id || owner.key !== parent.key)) {
        throw new Refusal(
          "conflict",
          "PAYOUT_CHILD_CONFLICT",
          `Another action, of workflow ${owner.id}, executed payout ${id}`,
        );
      }
      const adopted = { ...state, parent };
      const started = execute(adopted, { digest, policy: this.policy, spendingIdentities });
      // It may have failed since this very request started it, and that must be reported, not resumed.
      if (owner?.askId === parent.askId) return { reply: undefined };
      // What an operator cancelled before any workflow had it stays cancelled.
      const resumed = owner && resume(adopted);
      return { decision: started ?? resumed ?? { state: adopted, events: [], history: [] }, reply: undefined };
    });
  }

  get(id: string): Promise<Payout> {
    return this.runtime.runs.read(this.#type, id, ({ state }) => state);
  }

  /** With no `states`, those of all items. */
  receipts(id: string, afterPosition: number, limit: number, states: readonly ItemState[] = []): Promise<Receipt[]> {
    return this.runtime.runs.read(this.#type, id, async ({ state }) => {
      const all: Ranges = [[0, state.tally.itemCount]];
      const chosen = states.length > 0 ? union(...[...new Set(states)].map((wanted) => itemsIn(state, wanted))) : all;
      const page = first(without(chosen, [[0, afterPosition]]), limit);
      const items = await readItems(this.runtime.ports.store, id, page);
      return items.map(({ index, entry }) => ({
        ...entry,
        position: index + 1,
        state: itemStateOf(state, index, entry),
      }));
    });
  }

  cancel(id: string, caller: Caller = {}): Promise<"REQUESTED" | "ALREADY_TERMINAL"> {
    return this.#update<"REQUESTED" | "ALREADY_TERMINAL">(id, caller, ({ state }) => {
      const runState = runStateOf(state);
      if (hasEnded(runState) && runState !== "RECOVERY_REQUIRED") return { reply: "ALREADY_TERMINAL" };
      return { decision: cancel(state, caller.reason), reply: "REQUESTED" };
    });
  }

  async resume(id: string, caller: Caller = {}): Promise<void> {
    await this.#update(id, caller, ({ state }) => ({ decision: resume(state), reply: null }));
  }

  async retry(id: string, itemIds: readonly string[], caller: Caller = {}): Promise<void> {
    requireOnePage("item ids", itemIds);
    if (itemIds.length === 0) throw new Refusal("invalid", "PAYOUT_REQUEST_INVALID", "Name at least one item to retry");
    const digest = sha256(JSON.stringify(itemIds));
    const answered = await this.#update(id, caller, async ({ state }) => {
      const items = await findItems(this.runtime.ports.store, id, itemIds);
      const found = new Set(items.map(({ entry }) => entry.id));
      const unknown = itemIds.find((itemId) => !found.has(itemId));
      if (unknown === undefined) return { decision: retry(state, items), reply: digest };
      throw new Refusal(
        "not-found",
        "PAYOUT_ITEM_NOT_FOUND",
        `Payout ${id} has no item ${JSON.stringify(unknown.slice(0, 100))}`,
      );
    });
    if (answered === digest) return;
    throw new Refusal(
      "conflict",
      "REQUEST_CONFLICT",
      `Run ${id} has had another request with the id ${JSON.stringify(caller.requestId)}`,
    );
  }

  #update<Reply>(id: string, caller: Caller, decide: Decide<null, Payout, Change<Payout, Reply>>): Promise<Reply> {
    return this.runtime.runs.update(this.#type, id, decide, caller);
  }

  async #identitiesOf(id: string): Promise<readonly string[]> {
    const { phase, terms, spendingIdentities } = await this.get(id);
    return phase === "EXECUTED" ? spendingIdentities : withChain(() => this.batches.admit(terms.fromRef));
  }

  async #admit({ fromRef, minAda }: Terms): Promise<Terms> {
    await withChain(() => this.batches.admit(fromRef));
    return { fromRef: normalPayer(fromRef), minAda };
  }

  /** Dry runs keep their lists in memory, so together they may hold no more than one payout may. */
  #requireRoomBeside(list: UnstoredList): void {
    const held = [...this.#dryRuns].reduce((count, { size }) => count + size, 0);
    if (held === list.size || held < Math.max(this.policy.maxItems, DEFAULT_PAYOUT_POLICY.maxItems)) return;
    throw new Refusal("exhausted", "PAYOUT_DRY_RUNS_FULL", `Dry runs hold ${held} items. Try again when one has ended`);
  }

  async #measure(items: readonly Item[]): Promise<Chunk["candidates"]> {
    requireOnePage("items", items);
    const { chain, builder } = this.batches;
    const [{ network }, parameters] = await withChain(() => Promise.all([chain.info(), chain.parameters()]));
    const candidates: Chunk["candidates"][number][] = [];
    for (const item of items.map(normalize)) {
      const message = faultOf(item);
      const measure = message
        ? ({ kind: "invalid", message } as const)
        : await builder.measure(item, network, parameters);
      if (candidates.push({ item, measure }) % MEASURED_AT_ONCE === 0) await this.runtime.ports.giveWay();
    }
    return candidates;
  }
}

function normalPayer(fromRef: string): string {
  return normalizeReference(fromRef) ?? fromRef;
}

function requireOnePage(what: string, list: readonly unknown[]): void {
  if (list.length <= LIMITS.pageSize) return;
  throw new Refusal(
    "invalid",
    "PAYOUT_REQUEST_INVALID",
    `The call has ${list.length} ${what}; the limit is ${LIMITS.pageSize}`,
  );
}

async function withChain<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    throw new Refusal("unavailable", "CHAIN_UNAVAILABLE", `The chain backend cannot be read: ${error.message}`);
  }
}
