import { once } from "node:events";
import { createServer } from "node:http2";
import { Code, ConnectError } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { NotPaidError, pay } from "@sideflow/sdk";
import { PaymentService, RunState } from "@sideflow/sdk/v1";
import { describe, expect, it, onTestFinished } from "vitest";
import { connectFor, queue } from "./support.js";

const refund = (quantity = 2_000_000n) => ({
  fromRef: "account://treasury",
  item: { id: "refund", amounts: [{ unit: "lovelace", quantity }] },
});

/** A sidecar that gives these answers in turn, each an error or a payment's state, and then leaves calls waiting. */
async function answering(...answers) {
  const requests = queue();
  async function sendPayment(request, { signal }) {
    requests.push(request);
    const answer = answers.shift() ?? (await once(signal, "abort"));
    if (answer instanceof Error) throw answer;
    return { payment: { runId: "run", state: answer } };
  }
  const routes = (router) => router.rpc(PaymentService.method.sendPayment, sendPayment);
  const server = createServer(connectNodeAdapter({ routes }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { sideflow: connectFor(`127.0.0.1:${server.address().port}`), nextRequest: requests.next };
}

describe("pay", () => {
  it("repeats the same request through a restart and a wait that ran out, until it is paid", async () => {
    const restart = new ConnectError("Restarting", Code.Unavailable);
    const { sideflow, nextRequest } = await answering(restart, RunState.RUNNING, RunState.COMPLETED);
    expect((await pay(sideflow, refund())).state).toBe(RunState.COMPLETED);
    for (let calls = 0; calls < 3; calls++) {
      expect(await nextRequest()).toMatchObject({ ...refund(), wait: { seconds: 60n } });
    }
  });

  it.each(["FAILED", "CANCELLED"])("throws for a payment that is %s", async (state) => {
    const { sideflow } = await answering(RunState[state]);
    const error = await pay(sideflow, refund()).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(NotPaidError);
    expect(error.payment.state).toBe(RunState[state]);
  });

  it("does not repeat what is refused, or cannot be sent", async () => {
    const { sideflow } = await answering(new ConnectError("Wrong role", Code.PermissionDenied));
    await expect(pay(sideflow, refund())).rejects.toThrow("Wrong role");
    await expect(pay(sideflow, refund(-1n))).rejects.toThrow("uint64");
    await expect(pay(sideflow, { ...refund(), wait: { seconds: 1n } })).rejects.toThrow("leave out wait");
  });

  it("does not pass for paid when its signal or its connection ends the wait", async () => {
    const { sideflow, nextRequest } = await answering();
    const controller = new AbortController();
    const aborted = expect(pay(sideflow, refund(), { signal: controller.signal })).rejects.toThrow("Enough");
    const closed = expect(pay(sideflow, refund())).rejects.toThrow("may still be paid");
    await nextRequest();
    controller.abort(new Error("Enough"));
    await aborted;
    sideflow.close();
    await closed;
  });
});
