/** Finds a step's faults when its flow starts, before any earlier step has moved money. A build judges it all again. */
import type { TransactionPlan } from "../../core/chain/transaction-plan.js";
import { sha256 } from "../../core/digest.js";
import { asBuildError } from "./build-error.js";
import { KEY_HASH_BYTES } from "./bytes.js";
import type { Draft } from "./draft.js";
import { readPlan } from "./intents/read-plan.js";
import { holdsOnlyAda, withMinimumAda } from "./min-ada.js";
import { type BuilderOptions, type Rules, unlessChainFails } from "./rules.js";
import { requireDraftSpendable } from "./script-outputs.js";
import { lovelaceIn } from "./value.js";

/** The minimum is just under this today. Only a smaller amount is worth a request for the backend's parameters. */
const SMALL_LOVELACE = 1_000_000n;

/** Reads the plan as a build does. What only the chain or a host can tell has a stand-in, as the draft is thrown away. */
export async function check(
  plan: TransactionPlan,
  network: string,
  rules: Rules,
  chain: BuilderOptions["chain"],
): Promise<readonly string[]> {
  const { draft, faults } = await readPlan(plan, {
    network,
    deposits: {
      keyDepositLovelace: 0n,
      poolDepositLovelace: 0n,
      drepDepositLovelace: 0n,
      govActionDepositLovelace: 0n,
    },
    signingKeys: new Set(),
    scriptHashOf: (ref) => sha256(ref).slice(0, KEY_HASH_BYTES * 2),
  });
  // A script that the backend does not know passes for native, since a host or an earlier step may yet supply it.
  const languageOf: Rules["languageOf"] = async (hash) => (await unlessChainFails(rules.languageOf(hash))) ?? "native";
  try {
    await requireDraftSpendable(draft, { ...rules, languageOf });
    await requireEnoughAda(draft, chain);
    return faults;
  } catch (error) {
    return [...faults, asBuildError(error).message];
  }
}

async function requireEnoughAda({ outputs }: Draft, chain: BuilderOptions["chain"]): Promise<void> {
  const small = outputs.filter((output) => lovelaceIn(output.value) < SMALL_LOVELACE && holdsOnlyAda(output));
  const parameters = small.length > 0 && (await unlessChainFails(chain?.parameters()));
  if (parameters) for (const output of small) withMinimumAda(output, parameters);
}
