import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseJson } from "../../../src/core/json/parse.js";
import { completeNode, onReceiveEventTimeout, startWorkflow } from "../../../src/workflow/stateless/engine.js";
import { matchesEvent } from "../../../src/workflow/stateless/queries.js";
import { validateWorkflowText } from "../../../src/workflow/validation/validate.js";
import { json, plain } from "../../support/json.js";

const page = readFileSync(new URL("../../../docs/workflow-format.md", import.meta.url), "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
const examples = blocks("yaml").map((text) => validateWorkflowText(text, { durable: true }));
const example = (id) => examples.find(({ definition }) => definition.id === id).definition;

const completed = (output) => ({ status: "COMPLETED", output: json(output) });
const answering = (output) => ({
  host: { execute: async () => ({ kind: "result", result: completed(output) }) },
  nowMs: () => Date.UTC(2030, 0, 1),
  newId: () => "order-A-17",
});
const environment = answering({ amount: 250 });
const order = json({ orderId: "A-17" });

describe("the manual page on the workflow format", () => {
  it("has examples without even a warning", () => {
    expect(examples.map(({ diagnostics }) => diagnostics)).toEqual([[], [], [], []]);
  });

  it("shows the instance that the approval gives, and that instance can be resumed", async () => {
    const approval = example("approval");
    const shown = parseJson(blocks("json")[0]);
    expect(plain(await startWorkflow(environment, approval, order))).toEqual(plain(shown));
    const answered = await completeNode(environment, approval, shown, "review", completed({ approved: false }));
    expect(answered.get("currentNodeId")).toBe("rejected");
    const small = await startWorkflow(answering({ amount: 5 }), approval, order);
    expect(small.get("currentNodeId")).toBe("accepted");
  });

  it("names the branches of the fork", async () => {
    const waiting = await startWorkflow(environment, example("checks"));
    expect(plain(waiting).joinArrivals).toEqual({ done: ["from-stock"] });
    const done = await completeNode(environment, example("checks"), waiting, "credit", completed({}));
    expect(plain(done).history.map(({ branchId }) => branchId)).toEqual(["root", "root.0", "root.1", "done#join"]);
  });

  it("takes the payment for its order, or times out", async () => {
    const payment = example("payment");
    const waiting = await startWorkflow(environment, payment, order);
    const event = { type: "payment-received", order: "A-17", amount: 9 };
    expect(matchesEvent(payment, waiting, json(event))).toBe(true);
    expect(matchesEvent(payment, waiting, json({ ...event, order: "B-1" }))).toBe(false);
    const paid = await completeNode(environment, payment, waiting, "await", completed(event));
    expect(plain(paid).context).toEqual({ orderId: "A-17", paidAmount: 9 });
    expect((await onReceiveEventTimeout(environment, payment, waiting, "await")).get("currentNodeId")).toBe("expired");
  });

  it("refunds once confirmed", async () => {
    const waiting = await startWorkflow(environment, example("refund"), json({ address: "addr" }));
    const done = await completeNode(environment, example("refund"), waiting, "confirm", completed({ confirmed: true }));
    expect(done.get("currentNodeId")).toBe("refunded");
  });
});
