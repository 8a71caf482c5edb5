import { describe, expect, it } from "vitest";
import { Aborter } from "../../src/core/signal.js";

function aborter() {
  const signal = new Aborter();
  return { signal, abort: (reason) => signal.abort(reason) };
}

describe.each([
  ["an Aborter", aborter],
  ["an AbortController, which it stands in for,", () => new AbortController()],
])("%s", (_, make) => {
  it("keeps its first reason, and throws it from then on", () => {
    const controller = make();
    const reason = new Error("first");
    controller.signal.throwIfAborted();
    controller.abort(reason);
    controller.abort(new Error("second"));
    expect(controller.signal).toMatchObject({ aborted: true, reason });
    expect(() => controller.signal.throwIfAborted()).toThrow(reason);
  });

  it("tells each listener once and in order, but none that was removed or came too late", () => {
    const controller = make();
    const { signal } = controller;
    const heard = [];
    const [kept, removed, late] = ["kept", "removed", "late"].map((name) => () => heard.push(name));
    signal.addEventListener("abort", () => {
      heard.push("first");
      signal.removeEventListener("abort", removed);
    });
    for (const listener of [removed, kept, kept]) signal.addEventListener("abort", listener);
    controller.abort(null);
    signal.addEventListener("abort", late);
    controller.abort(null);
    expect(heard).toEqual(["first", "kept"]);
  });
});
