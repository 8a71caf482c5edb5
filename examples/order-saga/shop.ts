/** A warehouse and a bank, each with an action and its opposite. Nothing here knows the order in which to undo. */
import { type Action, attach, completed, failed, type Host, type Sideflow } from "@sideflow/sdk";

const LINES = [
  { sku: "tea", count: 2 },
  { sku: "pot", count: 1 },
];

/** An action may be delivered again, so each is done once for its idempotency key, as a real service would. */
export function attachShop(sideflow: Sideflow, report: (line: string) => void): Host {
  const doneKeys = new Set<string>();
  function once({ idempotencyKey }: Action<unknown>, line: string): void {
    if (!doneKeys.has(idempotencyKey)) report(line);
    doneKeys.add(idempotencyKey);
  }
  return attach(sideflow, {
    name: "order-saga",
    executors: {
      reserve(action: Action<{ sku: string; count: number }>) {
        const reservation = `${action.inputs.count} of ${action.inputs.sku}`;
        once(action, `Reserved ${reservation}`);
        return completed({ reservation });
      },
      release(action: Action<{ reservation: string }>) {
        once(action, `Released ${action.inputs.reservation}`);
        return completed();
      },
      charge(action: Action<{ card: string; cents: number }>) {
        const { card, cents } = action.inputs;
        if (card === "declined") return failed({ code: "CARD_DECLINED" });
        const charge = `${cents} cents`;
        once(action, `Charged ${charge}`);
        return completed({ charge });
      },
      refund(action: Action<{ charge: string }>) {
        once(action, `Refunded ${action.inputs.charge}`);
        return completed();
      },
    },
  });
}

export async function placeOrder({ workflows }: Sideflow, runId: string, card: string): Promise<void> {
  const contextJson = JSON.stringify({ card, lines: LINES, cents: 4200 });
  await workflows.startWorkflow({ workflow: { case: "name", value: "order-saga" }, runId, contextJson });
}
