import type { ChainInfo } from "../../core/ports/chain.js";
import type { ExecutionEffect } from "../../txflow/execution/effects.js";
import { type Context, decideOn, type ExecutionPerformer } from "./context.js";

/** How often a sidecar with no chain backend looks at an effect that an earlier one left. */
const NO_CHAIN_PAUSE_MS = 10_000;

type Wrapper = <E extends ExecutionEffect>(performer: ExecutionPerformer<E>) => ExecutionPerformer<E>;

/** Makes a performer first tell its execution if the sidecar that drove it is gone. That may close the effect. */
export function takingOverFor(context: Context): Wrapper {
  const { driverId, runtime, hasChain, settings } = context;
  let info: Promise<ChainInfo | undefined> | undefined;
  return (performer) => ({
    ...performer,
    async perform(job) {
      if (!hasChain) return { untilMs: runtime.ports.clock.nowMs() + NO_CHAIN_PAUSE_MS };
      const driver = job.run.state.driverId;
      const isDriverGone = driver !== driverId && !(await runtime.ports.peers?.hasLease(driver));
      // To send again would hide what the first send did, so this needs the same look at the chain.
      const mayHaveSent = job.isRepeat && job.effect.kind === "submit";
      if (isDriverGone || mayHaveSent) {
        // A backend that cannot name its network holds nothing up, since every build and every poll asks again.
        info ??= context.chain.info().catch(() => undefined);
        const notice = { kind: "restarted", driverId, network: (await info)?.network } as const;
        await job.apply((run, turn) => {
          const isOrphan = isDriverGone && run.state.driverId === driver;
          const goesOn = !isOrphan || settings.resumeAfterRestart;
          return isOrphan || mayHaveSent ? decideOn(run, { ...notice, goesOn }, turn) : {};
        });
        job.signal.throwIfAborted();
      }
      return performer.perform?.(job);
    },
  });
}
