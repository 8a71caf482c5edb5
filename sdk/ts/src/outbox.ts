import { create, toBinary } from "@bufbuild/protobuf";
import { MAX_MESSAGE_BYTES } from "./client.js";
import { thrownOf } from "./exceptions.js";
import type { Outcome } from "./offers.js";
import { type Answer, AnswerSchema } from "./v1.js";

/** Room for the tags and lengths around an answer's text. */
const FRAMING_BYTES = 64;
const MAX_ANSWER_BYTES = MAX_MESSAGE_BYTES - FRAMING_BYTES;
/** A message takes no more answers once it is this full, so that a large one does not delay many small ones. */
const BATCH_BYTES = 512 * 1024;

export interface SizedAnswer {
  readonly answer: Answer;
  /** Exact if it is large, and otherwise an upper bound. */
  readonly sizeBytes: number;
}

/** An answer that cannot be sent would break the stream for all the others, so it becomes a `thrown` that says why. */
export function sendableAnswer(callbackId: string, outcome: Outcome): SizedAnswer {
  try {
    const answer = create(AnswerSchema, { callbackId, outcome });
    const sizeBytes = measure(answer);
    if (sizeBytes <= MAX_ANSWER_BYTES) return { answer, sizeBytes };
    const message = `The answer has ${sizeBytes} bytes, and a message may have at most ${MAX_MESSAGE_BYTES} (16 MiB)`;
    return sendableAnswer(callbackId, { case: "thrown", value: { type: "AnswerTooLarge", message } });
  } catch (error) {
    const message = `The answer does not fit the contract: ${thrownOf(error).message}`;
    return sendableAnswer(callbackId, { case: "thrown", value: { type: "MalformedAnswer", message } });
  }
}

/** Encoding both measures and checks. The commonest answer, a small result that the kit built, needs neither. */
function measure(answer: Answer): number {
  const result = answer.outcome.case === "executed" ? answer.outcome.value.result : undefined;
  const units = result ? answer.callbackId.length + result.outputJson.length + result.outputFault.length : Infinity;
  const boundBytes = FRAMING_BYTES + 3 * units;
  return boundBytes < BATCH_BYTES ? boundBytes : toBinary(AnswerSchema, answer).length;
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
    this.#answers.set(sized.answer.callbackId, sized);
    this.#flushSoon();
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
    for (const { answer, sizeBytes } of this.#answers.values()) {
      batchBytes += sizeBytes;
      if (batch.length > 0 && batchBytes > BATCH_BYTES) break;
      batch.push(answer);
      this.#answers.delete(answer.callbackId);
    }
    return batch;
  }

  /** Waits for this turn of the event loop to end, so that all of its answers share one message. */
  #flushSoon(): void {
    if (this.#resume) setImmediate(this.#resume);
    this.#resume = undefined;
  }
}
