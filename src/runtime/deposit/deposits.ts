import { sha256 } from "../../core/digest.js";
import { Refusal } from "../../core/errors.js";
import { isWaiting } from "../../deposit/deposit.js";
import { holdsOf } from "../../deposit/holds.js";
import { decide, type Input, start } from "../../deposit/machine.js";
import { attentionOf, outputOf, reportOf, runStateOf, waitOf } from "../../deposit/summary.js";
import { readTerms } from "../../deposit/terms.js";
import { NO_CHAIN } from "../../txflow/start/admission.js";
import { isMoving } from "../../workflow/machine/state.js";
import type { Child } from "../children.js";
import type { Context } from "../execution/context.js";
import { noDefinition } from "../run-type.js";
import type { ChildJob } from "../workflow/children.js";
import type { DepositType } from "./context.js";
import { DepositPolling } from "./polling.js";

type DepositCommand = Input & { readonly kind: "ask" | "cancel" | "close" };

const NAME = "deposit";

/** Deposits on a runtime. Constructing it registers their kind of run, so do that before the dispatcher starts. */
export class Deposits {
  readonly polling: DepositPolling;
  readonly #type: DepositType;

  constructor(private readonly context: Context) {
    this.polling = new DepositPolling(context);
    this.#type = depositType(context, this.polling);
    context.runtime.runs.register(this.#type);
  }

  /** It asks the backend nothing, so a deposit begins even while that is down. */
  asChild(id: string, { run: { record: parent, state }, effect: { askId, bindings } }: ChildJob): Child {
    const { runtime, hasChain } = this.context;
    return {
      id,
      ask: (): DepositCommand => ({ kind: "ask", askId, terms: readTerms(bindings) }),
      // A workflow that stops its child and goes on has run out of time, and will act on what was paid.
      stop: hasChain && isMoving(state) ? ({ kind: "close" } satisfies DepositCommand) : undefined,
      create: async (caller) => {
        const terms = readTerms(bindings);
        if (!hasChain) throw new Refusal("wrong-state", NO_CHAIN.code, NO_CHAIN.message);
        const definition = await runtime.definitions.save(this.#type, NAME);
        const identity = { id, name: NAME, parentId: parent.id, requestDigest: sha256(id), definition };
        await runtime.runs.create(
          this.#type,
          identity,
          (turn) => start(id, parent.createdMs, askId, terms, turn),
          caller,
        );
        return undefined;
      },
    };
  }
}

function depositType(context: Context, polling: DepositPolling): DepositType {
  return {
    kind: "deposit",
    performers: { watch: { perform: async () => polling.wake() } },
    readDefinition: noDefinition,
    summarize: (deposit) => ({
      state: runStateOf(deposit),
      attention: attentionOf(deposit),
      failure: deposit.error && { code: deposit.error.code, category: "OTHER" },
    }),
    effects: (_, deposit) => (isWaiting(deposit) ? [{ kind: "watch", id: `watch-${deposit.serial}` }] : []),
    holds: (_, deposit) => holdsOf(deposit),
    waitOf: (_, deposit) => waitOf(deposit, context.hasChain ? polling.fault : NO_CHAIN.message),
    commands: ["ask", "cancel", "close"] satisfies DepositCommand["kind"][],
    obey({ state }, command: DepositCommand, turn) {
      const outcome = isWaiting(state) ? "applied" : "alreadyEnded";
      return { decision: decide(state, command, turn), reply: command.kind === "ask" ? undefined : outcome };
    },
    asChild: { report: reportOf, output: ({ state }) => outputOf(state) },
  };
}
