import { EventEmitter, on } from "node:events";
import { createWritableIterable } from "@connectrpc/connect/protocol";
import { onTestFinished } from "vitest";

/** A host made of nothing but the generated client, whose every answer the test gives by hand. */
export async function attachRawHost(hosts, hello, answers = []) {
  const outgoing = createWritableIterable();
  const controller = new AbortController();
  const emitter = new EventEmitter();
  const [ids, callbacks, withdrawn, superseded] = ["id", "callback", "withdrawn", "superseded"].map((name) => {
    const queue = on(emitter, name);
    return async () => (await queue.next()).value[0];
  });
  const received = [];
  const ended = (async () => {
    for await (const response of hosts.attach(outgoing, { signal: controller.signal })) {
      if (response.hostId) emitter.emit("id", response.hostId);
      received.push(...response.callbacks);
      for (const callback of response.callbacks) emitter.emit("callback", callback);
      for (const id of response.withdrawnCallbackIds) emitter.emit("withdrawn", id);
      for (const id of response.supersededCallbackIds) emitter.emit("superseded", id);
    }
  })().catch((error) => error);
  const drop = () => controller.abort();
  onTestFinished(drop);
  const send = (message) => outgoing.write(message).catch(() => {});
  void send({ hello, answers });
  const id = await Promise.race([ids(), ended.then((error) => Promise.reject(error))]);
  const answer = (callback, outcome) => send({ answers: [{ callbackId: callback.id, outcome }] });
  return { id, received, ended, next: callbacks, nextWithdrawn: withdrawn, nextSuperseded: superseded, answer, drop };
}

export const completed = (outputJson = "{}") => ({ case: "executed", value: { result: { status: 1, outputJson } } });
