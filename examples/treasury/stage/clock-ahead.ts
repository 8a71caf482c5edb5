/** Loaded before the sidecar, with `node --import`. To the sidecar, it is as if the machine's clock had been set ahead. */
const aheadMs = Number(process.env.CLOCK_AHEAD_MS);
const realNow = Date.now;
Date.now = (): number => realNow() + aheadMs;
