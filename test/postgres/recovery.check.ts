import { EventEmitter, once } from "node:events";
import { describe, expect, it } from "vitest";
import { accountAddress, devnetSigner } from "../../src/devnet/accounts.js";
import { refused } from "../api/support.js";
import { ADA } from "../runtime/execution/world.js";
import { paymentFlow } from "../support/chain-sidecar.js";
import { endOf, startChainFleet, startFlow } from "./fleet.js";

const ATTEMPT = { executionId: "run", stepId: "pay", attemptNumber: 1 };
const ABANDON = { ...ATTEMPT, reason: "No node has it" };

/** Gives two sidecars, and an execution whose transaction never reached a node and would not conflict with a new one. */
async function loseTransaction() {
  const fleet = await startChainFleet(2, { localSigner: devnetSigner });
  const { devnet, sidecars } = fleet;
  devnet.faults.startOutage({ calls: ["submit"] });
  await startFlow(
    sidecars[0],
    paymentFlow({ confirmation: { min_confirmations: 1, check_interval: "50ms", timeout: "2s" } }),
  );
  expect(await endOf(sidecars[0])).toBe("RECOVERY_REQUIRED");
  devnet.faults.endOutage();
  devnet.fund(accountAddress("treasury"), 10n ** 13n);
  return fleet;
}

/** Holds the next call of a devnet's method. Resolves, once that call has come, to a function that lets it through. */
async function holdNext(devnet, method) {
  const gate = new EventEmitter();
  devnet[method] = async (...args) => {
    delete devnet[method];
    gate.emit("reached");
    await once(gate, "opened");
    return devnet[method](...args);
  };
  await once(gate, "reached");
  return () => gate.emit("opened");
}

describe("a recovery on one sidecar, with an abandon and a resume on another", () => {
  it.each(["observe", "submit"])(
    "pays once if they come while the recovery waits for the backend's %s",
    async (method) => {
      const { sidecars, devnet, paidTo } = await loseTransaction();
      const [here, there] = sidecars;
      const held = holdNext(devnet, method);
      const recovering = here.recovery.recoverAttempt(ATTEMPT);
      const letThrough = await held;

      const abandoning = await refused(there.recovery.abandonAttempt(ABANDON)).catch(() => "carried out");
      await there.recovery.resumeExecution({ executionId: "run" });
      expect(await endOf(there)).toBe("COMPLETED");
      letThrough();
      await recovering;
      devnet.makeBlocks(5);
      expect([paidTo("supplier"), abandoning]).toEqual([[5 * ADA], "FailedPrecondition TXFLOW_RECOVERY_UNDER_WAY"]);
    },
  );

  it("pays once, with a new body, if the abandon comes first", async () => {
    const { sidecars, devnet, paidTo } = await loseTransaction();
    const [here, there] = sidecars;
    await there.recovery.abandonAttempt(ABANDON);
    expect(await refused(here.recovery.recoverAttempt(ATTEMPT))).toBe("FailedPrecondition TXFLOW_ATTEMPT_ABANDONED");
    await there.recovery.resumeExecution({ executionId: "run" });
    expect(await endOf(here)).toBe("COMPLETED");
    devnet.makeBlocks(5);
    expect(paidTo("supplier")).toEqual([5 * ADA]);
  });
});
