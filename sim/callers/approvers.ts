import { readObject } from "../../src/core/json/data.js";
import type { Caller } from "../../src/core/run.js";
import type { Wait } from "../../src/core/wait.js";
import type { World } from "../world/world.js";
import type { Client } from "./client.js";

/** Who starts every workflow. As an operator, only that keeps it from approving. */
export const STARTER = { tokenName: "starter", role: "operator" } as const;
export const APPROVERS = ["ann", "bob", "cy"];

const HOST = { tokenName: "application", role: "host" } as const;
const CALLERS: readonly Caller[] = [
  STARTER,
  HOST,
  ...APPROVERS.map((tokenName) => ({ tokenName, role: "approver" }) as const),
];

/** The people who answer tasks that have approvals, and two callers who try although they must not count. */
export class Approvers {
  constructor(
    private readonly world: World,
    private readonly client: Client,
  ) {}

  /** While faults strike, a few answer at once. After that all do, and a task that still takes no yes is declined. */
  async attend(runId: string, wait: Wait, showsPayout: boolean): Promise<void> {
    const { random, isCalm } = this.world;
    const callers = isCalm ? CALLERS : Array.from({ length: random.between(1, 4) }, () => random.pick(CALLERS));
    const answer = (caller: Caller, isYes: boolean): Promise<unknown> =>
      this.#answer(runId, wait, caller, isYes, showsPayout);
    await Promise.all(callers.map((caller) => answer(caller, isCalm || random.chance(0.9))));
    if (isCalm) await answer({ tokenName: "ann", role: "approver" }, false);
  }

  #answer(
    runId: string,
    { nodeId = "", visitId }: Wait,
    by: Caller,
    isYes: boolean,
    showsPayout: boolean,
  ): Promise<unknown> {
    const result = { status: "COMPLETED", output: readObject("output", `{"approved":${isYes}}`) } as const;
    return this.client.request({
      name: isYes ? "approve" : showsPayout ? "decline a payout" : "decline",
      runId,
      send: ({ workflows }, caller) =>
        workflows.command(runId, { kind: "complete", nodeId, visitId, result }, { ...caller, ...by }),
      onRepeat: (reply) => (reply === "applied" ? reply : undefined),
    });
  }
}
