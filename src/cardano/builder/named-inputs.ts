import type { InputRef, Intent, UtxoFilter } from "../../core/chain/transaction-plan.js";
import { type Address, formatOutputRef, type Hex, type Utxo } from "../../core/chain/values.js";
import type { BuildRequest, LedgerView } from "../../core/ports/builder.js";
import { decodeAddress } from "./address.js";
import { BuildError, refuse } from "./build-error.js";
import { encodeOptionalData } from "./plutus-data.js";
import { matching } from "./utxo-filter.js";

export interface Spend {
  readonly utxo: Utxo;
  readonly redeemer?: Hex;
  readonly datum?: Hex;
}

/** The outputs that a transaction uses because it was told to, as opposed to those that coin selection adds. */
export interface NamedInputs {
  /** What the plan collects, by formatted reference. */
  readonly collected: ReadonlyMap<string, Spend>;
  /** Those of the request's `mustSpend` that the plan does not collect anyway. */
  readonly forced: readonly Utxo[];
  readonly references: readonly Utxo[];
}

export async function findNamedInputs({ plan, ledger, mustSpend }: BuildRequest): Promise<NamedInputs> {
  const references = new Map<string, Utxo>();
  for (const intent of plan.intents) {
    if (intent.type !== "reference_input") continue;
    for (const utxo of await lookUp(intent.refs, ledger)) references.set(formatOutputRef(utxo), utxo);
  }

  const collected = new Map<string, Spend>();
  const collect = (spend: Spend): void => {
    const ref = formatOutputRef(spend.utxo);
    if (collected.has(ref)) refuse(`Output ${ref} is collected twice`);
    collected.set(ref, spend);
  };
  const isFree = (utxo: Utxo): boolean =>
    !collected.has(formatOutputRef(utxo)) && !references.has(formatOutputRef(utxo));

  for (const intent of plan.intents) {
    if (intent.type === "collect_from") for (const utxo of await lookUp(intent.refs, ledger)) collect({ utxo });
    if (intent.type !== "script_collect_from") continue;
    const { source } = intent;
    const utxos = await ("refs" in source ? lookUp(source.refs, ledger) : search(source, ledger, mustSpend, isFree));
    const data = await spendData(intent);
    for (const utxo of utxos) collect({ utxo, ...data });
  }
  const forced = distinct(mustSpend).filter((utxo) => !collected.has(formatOutputRef(utxo)));
  const clash = [...collected.keys(), ...forced.map(formatOutputRef)].find((ref) => references.has(ref));
  if (clash) refuse(`Output ${clash} is both spent and a reference input, which the ledger forbids`);
  return { collected, forced, references: [...references.values()] };
}

export function allNamed({ collected, forced, references }: NamedInputs): Utxo[] {
  return [...[...collected.values()].map(({ utxo }) => utxo), ...forced, ...references];
}

export function distinct(utxos: readonly Utxo[]): Utxo[] {
  return [...new Map(utxos.map((utxo) => [formatOutputRef(utxo), utxo])).values()];
}

async function spendData({ redeemer, datum }: Intent<"script_collect_from">): Promise<Omit<Spend, "utxo">> {
  return { redeemer: await encodeOptionalData("redeemer", redeemer), datum: await encodeOptionalData("datum", datum) };
}

async function lookUp(refs: readonly InputRef[], ledger: LedgerView): Promise<Utxo[]> {
  const written = refs.filter((ref) => "txHash" in ref);
  const found = written.length > 0 ? await ledger.byRef(written) : [];
  const byRef = new Map(found.map((utxo) => [formatOutputRef(utxo), utxo]));
  return refs.map((ref) => {
    if ("step" in ref) return ledger.flowOutput(ref);
    const utxo = byRef.get(formatOutputRef(ref));
    if (!utxo)
      throw new BuildError("missingInput", `Output ${formatOutputRef(ref)} does not exist or is already spent`);
    return utxo;
  });
}

async function search(
  { address, filter }: { readonly address: Address; readonly filter: UtxoFilter },
  ledger: LedgerView,
  mustSpend: readonly Utxo[],
  isFree: (utxo: Utxo) => boolean,
): Promise<Utxo[]> {
  const { text } = decodeAddress("address", address);
  // A rebuild must pick what the earlier body picked, even if a better match has arrived since.
  const forced = mustSpend.filter((utxo) => utxo.address === text);
  const matches = distinct([...matching(forced, filter), ...matching(await ledger.available(text), filter)]);
  const chosen = matches.filter(isFree).slice(0, filter.limit);
  if (chosen.length === 0) throw new BuildError("missingInput", `No unspent output at ${text} matches utxo_filter`);
  return chosen;
}
