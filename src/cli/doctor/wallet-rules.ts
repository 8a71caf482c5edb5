/** Checks the setting `wallets`, as a running sidecar has it. */
import type { WalletEntry } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { credentialOf } from "../../core/chain/wallet.js";
import type { Sideflow } from "../client.js";
import type { Settings } from "../settings/load.js";
import { type Finding, fault, ok, warning } from "./finding.js";

const CHECK = "rules";

export async function* checkWalletRules(
  { payments, txflows }: Sideflow,
  { wallets = [] }: Settings,
  call: { readonly timeoutMs: number },
): AsyncGenerator<Finding> {
  const { entries } = await payments.listWalletEntries({}, call);
  for (const { ref } of wallets.filter(({ ref }) => !entries.some((entry) => entry.ref === ref)))
    yield fault(CHECK, `${ref}: the running sidecar has no rules for it. Start it again with these settings`);
  for (const entry of entries) {
    const { ref, untrustedNames } = entry;
    const described = await txflows.getWallet({ ref }, call).catch(() => undefined);
    yield judgePin(entry, described?.address);
    if (untrustedNames.length === 0) continue;
    const names = untrustedNames.map((name) => JSON.stringify(name)).join(" and ");
    yield fault(
      CHECK,
      `${ref}: its onlyThrough counts on ${names}, which no operator has registered. Have one do that`,
    );
  }
}

function judgePin({ ref, address, isPinnedBySetting }: WalletEntry, described: string | undefined): Finding {
  if (!address && !described) {
    const risk = "so its rules bind no other reference to its key";
    return fault(
      CHECK,
      `${ref}: no host describes it and it has no address, ${risk}. Check the ref, and add its address`,
    );
  }
  if (!described)
    return warning(CHECK, `${ref}: no host describes it now. Its rules bind ${address} under any reference`);
  if (address && credentialOf(address) !== credentialOf(described)) {
    const advice = "Mend the host or, if its key has changed, give the new address in the setting wallets";
    return fault(CHECK, `${ref}: its host describes it as ${described}, but it is pinned to ${address}. ${advice}`);
  }
  if (isPinnedBySetting) return ok(CHECK, `${ref} is pinned to ${address}`);
  return warning(
    CHECK,
    `${ref}: only a host's word says that it is ${address || described}. Check that, and add it as its address`,
  );
}
