import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { connect } from "@sideflow/sdk";
import { RunState } from "@sideflow/sdk/v1";
import { expect, onTestFinished } from "vitest";
import { scratchFolder, startSideflow } from "../../support/process.js";
import { ADDRESSES } from "./keys.js";

export const DEV = ["dev", "--block-interval", "200ms", "--fund", ADDRESSES.plain, "--fund", ADDRESSES.extended];

/** A sidecar process, and the calls that scenarios make on it. */
export class Sidecar {
  store = join(scratchFolder(), "sideflow.db");
  #command;

  constructor(command = ["serve"], address = "127.0.0.1:0") {
    this.#command = command;
    this.address = address;
  }

  /** After a stop, it comes back with the same store at the same address. */
  async start() {
    this.process = await startSideflow([
      ...this.#command,
      "--store",
      this.store,
      "--grpc",
      this.address,
      "--http=127.0.0.1:0",
    ]);
    this.address = this.process.grpc;
    const client = connect(this.address);
    onTestFinished(() => client.close());
    this.client = client;
    return this;
  }

  /** While the sidecar is down, hangs up on one caller at its address, who has then tried and failed for certain. */
  async turnOneAway() {
    const [host, place] = this.address.split(":");
    const doorman = createServer((socket) => socket.destroy());
    doorman.listen(host === "unix" ? { path: place } : { host, port: Number(place) }).unref();
    await once(doorman, "connection");
    await once(doorman.close(), "close");
  }

  async hosts() {
    return (await this.client.hosts.listHosts({})).hosts;
  }

  /** Gives the run's id. A context that is text is sent as it is. */
  async startWorkflow(workflow, { context = {}, errorHandler = "" } = {}) {
    const { run } = await this.client.workflows.startWorkflow({
      workflow: { case: "document", value: JSON.stringify(workflow) },
      contextJson: typeof context === "string" ? context : JSON.stringify(context),
      errorHandler,
    });
    return run.id;
  }

  async runWorkflow(workflow, options = {}) {
    return this.ended(await this.startWorkflow(workflow, options));
  }

  /** Gives the execution's id. */
  async startTxFlow(flow, request = {}) {
    const document = { case: "document", value: JSON.stringify(flow) };
    const { result } = await this.client.txflows.startTxFlow({ flow: document, ...request });
    expect(result.error).toBeUndefined();
    return result.executionId;
  }

  async runTxFlow(flow) {
    return this.ended(await this.startTxFlow(flow));
  }

  /** Waits for a run to end. Gives it with its state's name and its detail's fields, and a workflow's parsed instance. */
  async ended(runId) {
    const { run } = await this.client.runs.awaitRun({ runId, omitHistory: true });
    const detail = run.detail.value;
    return { ...run, ...detail, ...JSON.parse(detail.instanceJson ?? "{}"), state: RunState[run.state] };
  }
}

export const startSidecar = (command, address) => new Sidecar(command, address).start();

export const socketAddress = () => `unix:${join(scratchFolder(), "sideflow.sock")}`;

/** What a `hold` action waits for. Give it as the run's context. */
export function closedGate() {
  const gate = join(scratchFolder(), "gate");
  return { gate, open: () => writeFileSync(gate, "") };
}
