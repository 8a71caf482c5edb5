import { onTestFinished } from "vitest";
import { devnetSigner } from "../../src/devnet/accounts.js";
import { Devnet } from "../../src/devnet/devnet.js";
import { FakeClock } from "../support/fake-clock.js";
import { startTestSidecar } from "../support/sidecar.js";

/** A chain that moves only when it is told to, so that the same steps rebuild it. */
export function stillChain() {
  const clock = new FakeClock();
  const devnet = new Devnet({ clock, authoritativeAbsence: true });
  onTestFinished(() => devnet.close());
  const serve = (storePath, localSigner = devnetSigner) =>
    startTestSidecar({ storePath, clock, chain: devnet, localSigner, settlementDepth: 3 });
  return { clock, devnet, serve };
}

/** Gives a list that grows by each call that changes the chain. The first look at an account is one, since it funds it. */
export function recordMoves({ clock, devnet }) {
  const moves = [];
  for (const method of ["utxosAt", "submit", "makeBlocks", "advanceSlots", "rollback"]) {
    const call = devnet[method].bind(devnet);
    devnet[method] = (...args) => {
      const isRepeat = method === "utxosAt" && moves.some((move) => move.args[0] === args[0]);
      if (!isRepeat) moves.push({ atMs: clock.nowMs(), method, args });
      return call(...args);
    };
  }
  return moves;
}

export async function replayMoves({ clock, devnet }, moves) {
  for (const { atMs, method, args } of moves) {
    clock.jump(atMs - clock.nowMs());
    await devnet[method](...args);
  }
}
