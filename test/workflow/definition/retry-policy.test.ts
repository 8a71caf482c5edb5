import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { readRetryPolicy, retryDelayMs } from "../../../src/workflow/definition/retry-policy.js";
import { json } from "../../support/json.js";

const policy = (fields) => readRetryPolicy(json({ maxAttempts: 3, ...fields }));

describe("reading a retry policy", () => {
  it("applies defaults to absent and null fields, and keeps what was written", () => {
    const source = parseJson('{"maxAttempts": 3.0, "delay": null, "jitter": null, "note": "ours"}');
    const defaults = { delayNs: 0n, backoff: "fixed", multiplier: 2, maxDelayNs: null, jitter: false };
    expect(readRetryPolicy(source)).toEqual({ kind: "valid", source, maxAttempts: 3, ...defaults });
  });

  it.each([
    ...[null, 0, 1.5, "3", 2 ** 31].map((maxAttempts) => [{ maxAttempts }, "MAX_ATTEMPTS"]),
    ...["pt1s", "-PT1S", "PT+1S", "PT1,5S", "PT1.S", "P1M", 5].map((delay) => [{ delay }, "DELAY"]),
    [{ backoff: "FIXED" }, "BACKOFF"],
    [{ backoff: "exponential", multiplier: 1 }, "MULTIPLIER"],
    [{ backoff: "exponential", multiplier: "2" }, "MULTIPLIER"],
    [{ multiplier: 2 }, "MULTIPLIER"],
    [{ maxDelay: "PT0S" }, "MAX_DELAY"],
    [{ maxDelay: "pt1s" }, "MAX_DELAY"],
    [{ delay: "PT1.000000002S", maxDelay: "PT1.000000001S" }, "MAX_DELAY"],
    [{ delay: "pt9s", maxDelay: "PT1S" }, "DELAY"],
    [{ jitter: "true" }, "JITTER"],
  ])("finds the one defect of %j", (fields, suffix) => {
    expect(policy(fields).defects.map(({ code }) => code)).toEqual([`INVALID_RETRY_${suffix}`]);
  });

  it("accepts the bounds", () => {
    expect(policy({ maxAttempts: 2 ** 31 - 1, delay: "PT1S", maxDelay: "PT1S" }).kind).toBe("valid");
    expect(policy({ maxAttempts: 1, delay: "PT0S" }).kind).toBe("valid");
  });

  it("gives every defect in its reason", () => {
    expect(readRetryPolicy(json({ jitter: 1 })).reason).toBe(
      "retry.maxAttempts must be a whole number from 1 to 2147483647, but is missing; " +
        "retry.jitter must be true or false, but is 1",
    );
  });
});

describe("the delay before a retry", () => {
  const noRandom = () => expect.unreachable("only jitter is random");
  const YEAR_MS = 365 * 86_400_000;

  it.each([
    [{ delay: "PT2S" }, [2000, 2000, 2000]],
    [{ delay: "PT1S", backoff: "exponential" }, [1000, 2000, 4000]],
    [{ delay: "PT1S", backoff: "exponential", multiplier: 3, maxDelay: "PT5S" }, [1000, 3000, 5000]],
    [{ delay: "PT0.0039S", backoff: "exponential", multiplier: 1.5 }, [3, 4, 6]],
    [{ delay: "PT0.0009S", backoff: "exponential" }, [0, 0, 0]],
    [{ delay: "P400D" }, [YEAR_MS, YEAR_MS, YEAR_MS]],
    [{ delay: "P365D", backoff: "exponential", maxDelay: "P730D" }, [YEAR_MS, 2 * YEAR_MS, 2 * YEAR_MS]],
  ])("follows %j", (fields, delaysMs) => {
    expect([1, 2, 3].map((attempt) => retryDelayMs(policy(fields), attempt, noRandom))).toEqual(delaysMs);
  });

  it("stays a number when the growth overflows", () => {
    expect(retryDelayMs(policy({ delay: "PT1S", backoff: "exponential" }), 5000, noRandom)).toBe(YEAR_MS);
    expect(retryDelayMs(policy({ backoff: "exponential" }), 5000, noRandom)).toBe(0);
  });

  it("spreads jitter from zero to the whole delay", () => {
    const jittered = policy({ delay: "PT1S", jitter: true });
    expect([0, 0.5, 0.9999].map((random) => retryDelayMs(jittered, 1, () => random))).toEqual([0, 500, 1000]);
  });
});
