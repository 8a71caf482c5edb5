/**
 * A wallet with `onlyThrough` pays for the workflows that it names, so whoever can change one of them can spend from it.
 * Their names are therefore reserved for operators, with the name of everything that they run.
 */
import type { WalletRules } from "../../core/chain/wallet.js";
import { Refusal } from "../../core/errors.js";
import type { DefinitionName, NameEntry } from "../../core/ports/definition-store.js";
import type { Definition } from "../definition/definition.js";
import type { Pin } from "./contract.js";

/** A workflow through which a wallet pays. */
export interface Route extends DefinitionName {
  readonly walletRef: string;
}

/** One for each workflow, however many wallets name it. */
export function routesOf(rules: readonly WalletRules[]): Route[] {
  const walletRefs = new Map(rules.flatMap(({ ref, onlyThrough = [] }) => onlyThrough.map((name) => [name, ref])));
  return Array.from(walletRefs, ([name, walletRef]) => ({ kind: "workflow", name, walletRef }));
}

export function namesRunBy({ flowNames, workflowNames }: Definition): DefinitionName[] {
  return [
    ...Array.from(flowNames, (name) => ({ kind: "execution", name }) as const),
    ...Array.from(workflowNames, (name) => ({ kind: "workflow", name }) as const),
  ];
}

export function isSameName(one: DefinitionName, other: DefinitionName): boolean {
  return one.kind === other.kind && one.name === other.name;
}

/** Judges a registration that is not an operator's. An application may repeat the registered text, which changes nothing. */
export function refuseTakeover(route: Route, reserved: readonly NameEntry[], wanted: NameEntry): void {
  if (!reserved.some((entry) => isSameName(entry, wanted) && entry.digest !== wanted.digest)) return;
  const link = isSameName(route, wanted) ? "it" : `${describe(route)}, which runs it`;
  const message = `Only an operator may change ${describe(wanted)}, because ${route.walletRef} pays only through ${link}. The token "${wanted.tokenName}" may only register the same text again`;
  throw new Refusal("forbidden", "ROLE_REQUIRED", message);
}

/**
 * A host may have registered a name before it was reserved. A run of that could never pay from the wallet, so it is refused
 * before anybody spends time on approving it.
 */
export function refuseUntrusted(route: Route, reserved: readonly NameEntry[], pins: readonly Pin[]): void {
  const moved = reserved.find((entry) => pins.some((pin) => isSameName(pin, entry) && pin.digest !== entry.digest));
  if (moved) {
    throw new Refusal(
      "unavailable",
      "DEFINITION_CHANGED",
      `Somebody has just registered ${describe(moved)}; call again`,
    );
  }
  const untrusted = reserved.filter(({ isOperator }) => !isOperator);
  if (untrusted.length === 0) return;
  const names = untrusted.map((entry) => describe(entry) + (entry.tokenName ? ` (now by "${entry.tokenName}")` : ""));
  const message = `${route.walletRef} pays only through ${describe(route)}, once an operator has registered it and all that it runs. Have an operator register ${names.join(" and ")}`;
  throw new Refusal("forbidden", "WALLET_ONLY_THROUGH", message);
}

function describe({ kind, name }: DefinitionName): string {
  return `the ${kind === "workflow" ? "workflow" : "TxFlow"} ${JSON.stringify(name)}`;
}
