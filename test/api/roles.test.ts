import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import { attach, pending } from "@sideflow/sdk";
import * as v1 from "@sideflow/sdk/v1";
import { describe, expect, it } from "vitest";
import { roleNeededFor } from "../../src/api/roles.js";
import { startTestSidecar } from "../support/sidecar.js";
import { connectKit, documentAround, inline, result } from "./support.js";

const tokens = ["approver", "host"].map((role) => ({ name: `the-${role}`, role, token: `${role}-0123456789abcdef` }));
const asApprover = { headers: { authorization: `Bearer ${tokens[0].token}` } };
const SERVICES = Object.values(v1).filter((value) => value?.kind === "service");
const SIGNING_METHODS = ["SigningService/AddWitness", "SigningService/ListWaitingBodies"];
const TASK_METHODS = ["ClaimTask", "CompleteNode", "PreviewTask", "ReleaseTask"].map(
  (name) => `WorkflowService/${name}`,
);

const isDenied = (call) =>
  call.then(
    () => false,
    (error) => ConnectError.from(error).code === Code.PermissionDenied,
  );

describe.each(["gRPC", "HTTP"])("an approver, over %s,", (listener) => {
  async function setUp() {
    const sidecar = await startTestSidecar({ tokens });
    const transport =
      listener === "gRPC"
        ? sidecar.transport
        : createConnectTransport({ baseUrl: sidecar.httpUrl, httpVersion: "1.1" });
    const host = connectKit(sidecar.address, { token: tokens[1].token });
    const start = (type, config) =>
      host.workflows.startWorkflow({ workflow: inline(documentAround(type, config)), runId: "r" });
    const runOf = async () => (await host.runs.getRun({ runId: "r" })).run;
    return { transport, host, start, runOf, workflows: createClient(v1.WorkflowService, transport) };
  }

  it("may call what a reader may and the methods of tasks and of signing, is denied all others, and is told so", async () => {
    const { transport } = await setUp();
    const { role, allowedMethods } = await createClient(v1.AccessService, transport).getAccess({}, asApprover);
    expect(role).toBe("approver");
    expect(allowedMethods.filter((name) => roleNeededFor(name) !== "reader").sort()).toEqual([
      ...SIGNING_METHODS,
      ...TASK_METHODS,
    ]);

    for (const service of SERVICES) {
      const client = createClient(service, transport);
      for (const { name, localName, methodKind } of service.methods) {
        // HTTP/1.1 cannot carry a stream in both directions.
        if (methodKind === "bidi_streaming" && listener === "HTTP") continue;
        // This request is malformed wherever an empty one would wait for ever.
        const request = methodKind === "bidi_streaming" ? (async function* () {})() : { cursor: "?" };
        const done = new AbortController();
        const reply = client[localName](request, { ...asApprover, signal: done.signal });
        const methodName = `${service.name}/${name}`;
        const isAllowed =
          roleNeededFor(methodName) === "reader" || [...SIGNING_METHODS, ...TASK_METHODS].includes(methodName);
        const first = methodKind === "unary" ? reply : reply[Symbol.asyncIterator]().next();
        expect(await isDenied(first), methodName).toBe(!isAllowed);
        done.abort();
        expect(allowedMethods.includes(methodName), methodName).toBe(isAllowed);
      }
    }
  });

  it("claims, releases and answers a task, and may repeat the answer", async () => {
    const { host, start, runOf, workflows } = await setUp();
    await start("human-task", { outputs: [{ name: "approved", type: "boolean" }] });
    const visit = { runId: "r", nodeId: "n", actor: "ann" };
    await workflows.claimTask(visit, asApprover);
    await workflows.releaseTask(visit, asApprover);
    const answer = { ...visit, requestId: "once", result: result({ approved: true }) };
    for (const _ of ["first", "repeated"]) {
      expect((await workflows.completeNode(answer, asApprover)).outcome).toBe(v1.CompletionOutcome.APPLIED);
    }
    expect((await runOf()).state).toBe(v1.RunState.COMPLETED);
    expect((await host.events.readEvents({ runId: "r" })).events.at(-1).tokenName).toBe("the-approver");
  });

  it.each([
    ["end a pending action", "action", { actionType: "ship" }, "COMPLETED"],
    ["end a wait", "wait", { duration: "P1D" }, "COMPLETED"],
    ["stand in for a message", "receive-event", { eventType: "paid" }, "COMPLETED"],
    ["fail a task", "human-task", {}, "FAILED"],
    ["give a task a pending result", "human-task", {}, "PENDING"],
  ])("cannot %s, which a host can", async (_, type, config, status) => {
    const { host, start, runOf, workflows } = await setUp();
    await attach(host, { executors: { ship: () => pending() } }).id();
    await start(type, config);
    await expect.poll(async () => (await runOf()).state).toBe(v1.RunState.WAITING);
    const before = await runOf();
    const completion = { runId: "r", nodeId: "n", result: result({}, status) };
    await expect(workflows.completeNode(completion, asApprover)).rejects.toThrow(
      'needs the role host, but the token "the-approver" has the role approver',
    );
    expect(await runOf()).toEqual(before);
    expect((await host.workflows.completeNode(completion)).outcome).toBe(v1.CompletionOutcome.APPLIED);
  });
});
