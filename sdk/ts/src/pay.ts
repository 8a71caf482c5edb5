import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import type { Sideflow } from "./client.js";
import { reconnecting } from "./reconnect.js";
import { type Payment, RunState, SendPaymentRequestSchema } from "./v1.js";

/** How long one call waits before it is repeated. */
const WAIT = durationFromMs(60_000);

export interface PayOptions {
  /** Ends the wait with the signal's reason. It does not cancel the payment. */
  readonly signal?: AbortSignal;
}

/** A payment has failed or was cancelled. It has not paid, and will not unless an operator resumes it. */
export class NotPaidError extends Error {
  override readonly name = "NotPaidError";

  constructor(readonly payment: Payment) {
    super(`Payment ${payment.runId} was not paid: ${payment.errorMessage || "it was cancelled"}`);
  }
}

/**
 * Queues a payment, and resolves once it is paid and settled, across restarts of the sidecar. After any other error
 * than a `NotPaidError` it may still be paid: call again with the same id, which is paid only once.
 */
export async function pay(
  sideflow: Sideflow,
  init: MessageInitShape<typeof SendPaymentRequestSchema>,
  { signal: stop }: PayOptions = {},
): Promise<Payment> {
  if (init.wait) throw new TypeError("pay waits for the payment's end; leave out wait, and give a signal instead");
  const request = { ...create(SendPaymentRequestSchema, init), wait: WAIT };
  // A request that cannot be encoded would pass for a broken connection, and be tried for ever.
  toBinary(SendPaymentRequestSchema, request);
  async function* answers(signal: AbortSignal): AsyncGenerator<Payment | undefined> {
    for (;;) yield (await sideflow.payments.sendPayment(request, { signal })).payment;
  }
  for await (const payment of reconnecting(sideflow, answers, stop)) {
    if (payment?.state === RunState.COMPLETED) return payment;
    if (payment?.state === RunState.FAILED || payment?.state === RunState.CANCELLED) throw new NotPaidError(payment);
  }
  stop?.throwIfAborted();
  throw new Error("The connection was closed, and the payment may still be paid");
}
