import type { Readable } from "node:stream";
import { type Frame, FrameReader } from "./frames.js";

export interface InboxRules {
  /** Told each message's length before any of it is kept. It throws to end the input. */
  checkSize(sizeBytes: number): void;
  /**
   * Told how many bytes are kept: those of each message, from when it gives its length until the one after it is asked
   * for. With `mayRefuse` the newest has yet to arrive, and this may throw to end the input.
   */
  hold?(sizeBytes: number, mayRefuse: boolean): void;
  /** Gives the error, if there is one, with which the input ends when its stream does. */
  errorAtEnd(isWithinMessage: boolean): unknown;
}

/** The messages that come in on one gRPC stream. The sender is held back while nobody asks for the next. */
export class Inbox {
  readonly #frames: Frame[] = [];
  #reader?: FrameReader;
  #heldBytes = 0;
  #lastGivenBytes = 0;
  #error: unknown;
  #resume?: () => void;

  constructor(
    private readonly stream: Readable,
    private readonly rules: InboxRules,
  ) {
    const admit = (sizeBytes: number, isInHand: boolean): void => {
      rules.checkSize(sizeBytes);
      this.#hold(this.#heldBytes + sizeBytes, !isInHand);
    };
    this.#reader = new FrameReader(admit, (frame) => this.#frames.push(frame));
    stream.on("data", (chunk: Buffer) => this.#read(chunk));
    stream.on("end", () => this.#reader && this.end(rules.errorAtEnd(this.#reader.isWithinMessage)));
  }

  /** Gives nothing after the last message, or throws the error that the input ended with. */
  async next(): Promise<Frame | undefined> {
    if (this.#reader) this.#hold(this.#heldBytes - this.#lastGivenBytes, false);
    if (this.#frames.length === 0 && this.#reader) {
      this.stream.resume();
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
      });
    }
    if (this.#frames.length === 0 && this.#error) throw this.#error;
    const frame = this.#frames.shift();
    this.#lastGivenBytes = frame?.message.length ?? 0;
    return frame;
  }

  /** The messages that are here can still be read. Whatever else is sent is thrown away as it comes. */
  end(error?: unknown): void {
    if (!this.#reader) return;
    this.#reader = undefined;
    this.#error = error;
    this.#hold(0, false);
    this.stream.resume();
    this.#wake();
  }

  #read(chunk: Buffer): void {
    try {
      this.#reader?.read(chunk);
    } catch (error) {
      this.end(error);
    }
    if (this.#frames.length === 0 || !this.#reader) return;
    if (this.#resume) this.#wake();
    else this.stream.pause();
  }

  #hold(sizeBytes: number, mayRefuse: boolean): void {
    this.rules.hold?.(sizeBytes, mayRefuse);
    this.#heldBytes = sizeBytes;
  }

  #wake(): void {
    this.#resume?.();
    this.#resume = undefined;
  }
}
