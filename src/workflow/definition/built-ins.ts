/** The actions that Sideflow runs itself, each as a child. Validation, the JSON Schema and `run --mock` read this table. */
import {
  DEPOSIT_ACTION_TYPE,
  PAYMENT_ACTION_TYPE,
  PAYOUT_ACTION_TYPE,
  TXFLOW_ACTION_TYPE,
  WORKFLOW_ACTION_TYPE,
  type WorkflowNode,
} from "./definition.js";

export interface BuiltInAction {
  /** What it does, as the end of a sentence that begins with its type. */
  readonly does: string;
  /** Absent if it takes any inputs, because it hands them on to another document. */
  readonly inputs?: FixedInputs;
  /** The flag of `sideflow run` that gives it that document. */
  readonly runFlag?: string;
  /** Set if a task can show what it will pay. */
  readonly shownAs?: "payout" | "payment";
}

export interface FixedInputs {
  /** The code of a problem with them. */
  readonly invalidCode: string;
  readonly byName: Readonly<Record<string, BuiltInInput>>;
}

export interface BuiltInInput {
  readonly about: string;
  /** `quantities` is a map from unit to quantity. */
  readonly type: "text" | "quantity" | "quantities";
  readonly isOptional?: true;
}

const TOKENS: BuiltInInput = { about: "Native tokens, from unit to quantity.", type: "quantities", isOptional: true };

export const BUILT_IN_ACTIONS: ReadonlyMap<string, BuiltInAction> = new Map(
  Object.entries<BuiltInAction>({
    [TXFLOW_ACTION_TYPE]: { does: "runs a registered TxFlow", runFlag: "--flow" },
    [WORKFLOW_ACTION_TYPE]: { does: "runs a registered workflow", runFlag: "--workflow" },
    [PAYOUT_ACTION_TYPE]: {
      does: "executes a sealed payout",
      shownAs: "payout",
      inputs: {
        invalidCode: "SIDEFLOW_INVALID_PAYOUT_INPUTS",
        byName: {
          payoutId: { about: "The payout's id.", type: "text" },
          digest: { about: "The digest of its list.", type: "text" },
        },
      },
    },
    [PAYMENT_ACTION_TYPE]: {
      does: "pays one recipient through the wallet's queue",
      shownAs: "payment",
      inputs: {
        invalidCode: "SIDEFLOW_INVALID_PAYMENT_INPUTS",
        byName: {
          from: { about: "The reference of the wallet that pays.", type: "text" },
          to: { about: "The recipient's address.", type: "text" },
          lovelace: { about: "The lovelace to pay.", type: "quantity" },
          tokens: TOKENS,
        },
      },
    },
    [DEPOSIT_ACTION_TYPE]: {
      does: "waits until an address has been paid",
      inputs: {
        invalidCode: "SIDEFLOW_INVALID_DEPOSIT_INPUTS",
        byName: {
          address: { about: "The address to watch.", type: "text" },
          lovelace: { about: "The lovelace to wait for.", type: "quantity" },
          tokens: TOKENS,
          memo: { about: "The CIP-20 message that a transaction must carry to count.", type: "text", isOptional: true },
        },
      },
    },
  }),
);

export function builtInOf(node: WorkflowNode): BuiltInAction | undefined {
  return node.type === "action" && node.actionType !== null ? BUILT_IN_ACTIONS.get(node.actionType) : undefined;
}
