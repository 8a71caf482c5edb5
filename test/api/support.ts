import { Code } from "@connectrpc/connect";
import { attach, connect, errorDetail } from "@sideflow/sdk";
import { EventType, ResultStatus, RunState, WaitKind } from "@sideflow/sdk/v1";
import { inject, onTestFinished } from "vitest";
import { writeJson } from "../../src/core/json/write.js";
import { around } from "../workflow/definition/build.js";

export const documentAround = (type, config) => writeJson(around(type, config));
export const inline = (source) => ({
  case: "document",
  value: typeof source === "string" ? source : writeJson(source),
});
export const result = (output = {}, status = "COMPLETED") => ({
  status: ResultStatus[status],
  outputJson: JSON.stringify(output),
});
export const instanceOf = (run) => JSON.parse(run.detail.value.instanceJson);

/** A host made with the kit, gone when the test ends. */
export async function attachHost({ address }, options) {
  const host = attach(connectKit(address), options);
  await host.id();
  return host;
}

/** The `ErrorDetail` of a call that must be refused. `is` has the status and the code, as in `NotFound RUN_NOT_FOUND`. */
export async function refusalOf(call) {
  const error = await call.then(
    () => Promise.reject(new Error("The call was not refused")),
    (error) => error,
  );
  const detail = errorDetail(error);
  if (!detail || error.metadata.get("sideflow-code") !== detail.code) throw error;
  return { ...detail, is: `${Code[error.code]} ${detail.code}` };
}

export const refused = async (call) => (await refusalOf(call)).is;

export async function collect(stream) {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}

/** Gives the run once no host owes it an answer. */
export async function whenIdle({ runs, events }, runId) {
  const { run } = await runs.getRun({ runId });
  if (run.state !== RunState.RUNNING) return run;
  const done = new AbortController();
  for await (const batch of events.streamRunEvents(
    { runId, afterSequence: run.lastSequence },
    { signal: done.signal },
  )) {
    const hasBegunAction = batch.events.at(-1).type === EventType.NODE_ENTERED;
    if (!hasBegunAction) break;
  }
  done.abort();
  return whenIdle({ runs, events }, runId);
}

export async function waitsOf({ runs }, runId) {
  const { run } = await runs.getRun({ runId });
  return run.waitingFor.map((wait) => ({ ...wait, kind: WaitKind[wait.kind] }));
}

export async function post({ httpUrl }, method, body) {
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${httpUrl}/sideflow.v1.${method}`, init);
  return { status: response.status, code: response.headers.get("sideflow-code"), body: await response.json() };
}

/** The kit's clients, closed when the test ends. */
export function connectKit(address, options) {
  const sideflow = connect(address, { warn() {}, tls: inject("tls") && { ca: inject("tls").cert }, ...options });
  onTestFinished(() => sideflow.close());
  return sideflow;
}
