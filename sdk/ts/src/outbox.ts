import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { encodeMessage } from "../../../wire/encode.js";
import { thrownOf } from "./exceptions.js";
import { MAX_MESSAGE_BYTES } from "./grpc-call.js";
import type { Outcome } from "./offers.js";
import { AnswerSchema } from "./v1.js";

type Answer = MessageInitShape<typeof AnswerSchema>;

/** Room for the tags and lengths around an answer's text. */
const FRAMING_BYTES = 64;
const MAX_ANSWER_BYTES = MAX_MESSAGE_BYTES - FRAMING_BYTES;
/** A message takes no more answers once it is this full, so that a large one does not delay many small ones. */
const BATCH_BYTES = 512 * 1024;

export interface SizedAnswer {
  readonly callbackId: string;
  readonly answer: Answer;
  /** Exact if it is large, and otherwise an upper bound. */
  readonly sizeBytes: number;
  /** Set if its callback was withdrawn, so that it only frees a place on the present stream. */
  readonly isWithdrawn?: boolean;
}

/** An answer that cannot be sent would break the stream for all the others, so it becomes a `thrown` that says why. */
export function sendableAnswer(callbackId: string, outcome: Outcome): SizedAnswer {
  try {
    const sized = sizedAnswer(callbackId, outcome);
    const { sizeBytes } = sized;
    if (sizeBytes <= MAX_ANSWER_BYTES) return sized;
    const message = `The answer has ${sizeBytes} bytes, and a message may have at most ${MAX_MESSAGE_BYTES} (16 MiB)`;
    return sendableAnswer(callbackId, { case: "thrown", value: { type: "AnswerTooLarge", message } });
  } catch (error) {
    const message = `The answer does not fit the contract: ${thrownOf(error).message}`;
    return sendableAnswer(callbackId, { case: "thrown", value: { type: "MalformedAnswer", message } });
  }
}

/** Encoding both measures and checks. The commonest answer, a small result that the kit built, needs neither. */
function sizedAnswer(callbackId: string, outcome: Outcome): SizedAnswer {
  const result = outcome?.case === "executed" ? outcome.value.result : undefined;
  const units = result?.outputJson === undefined ? Infinity : callbackId.length + result.outputJson.length;
  const boundBytes = FRAMING_BYTES + 3 * units;
  if (boundBytes < BATCH_BYTES) return { callbackId, answer: { callbackId, outcome }, sizeBytes: boundBytes };
  const answer = create(AnswerSchema, { callbackId, outcome });
  return { callbackId, answer, sizeBytes: encodeMessage(AnswerSchema, answer).length };
}

/** Answers that have not been sent. They wait here for as long as the host is cut off. */
export class Outbox {
  readonly #answers = new Map<string, SizedAnswer>();
  #isClosed = false;
  #resume?: () => void;

  has(callbackId: string): boolean {
    return this.#answers.has(callbackId);
  }

  add(sized: SizedAnswer): void {
    if (this.#isClosed) return;
    this.#answers.set(sized.callbackId, sized);
    this.#flushSoon();
  }

  /** Drops the answers that must not outlive the stream that has just ended. */
  dropWithdrawn(): void {
    for (const { callbackId, isWithdrawn } of this.#answers.values()) if (isWithdrawn) this.#answers.delete(callbackId);
  }

  /** Takes no more answers, and ends `batches` after those that it has. */
  close(): void {
    this.#isClosed = true;
    this.#flushSoon();
  }

  /** Feeds one stream until `signal` is aborted. */
  async *batches(signal: AbortSignal): AsyncGenerator<Answer[]> {
    while (!signal.aborted) {
      if (this.#answers.size > 0) yield this.#takeBatch();
      else if (this.#isClosed) return;
      else {
        await new Promise<void>((resolve) => {
          this.#resume = resolve;
        });
      }
    }
  }

  #takeBatch(): Answer[] {
    const batch: Answer[] = [];
    let batchBytes = 0;
    for (const { callbackId, answer, sizeBytes } of this.#answers.values()) {
      batchBytes += sizeBytes;
      if (batch.length > 0 && batchBytes > BATCH_BYTES) break;
      batch.push(answer);
      this.#answers.delete(callbackId);
    }
    return batch;
  }

  /** Waits for this turn of the event loop to end, so that all of its answers share one message. */
  #flushSoon(): void {
    if (this.#resume) setImmediate(this.#resume);
    this.#resume = undefined;
  }
}
