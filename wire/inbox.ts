import type { Readable } from "node:stream";
import { type Frame, FrameReader } from "./frames.js";

export interface InboxRules {
  /** Told each message's length before any of it is kept, and whether all of it is here. It throws to end the input. */
  admit(sizeBytes: number, isInHand: boolean): void;
  /** Called when the message that was admitted last is whole, or never will be. */
  release?(): void;
  /** Gives the error, if there is one, with which the input ends when its stream does. */
  errorAtEnd(isWithinMessage: boolean): unknown;
}

/** The messages that come in on one gRPC stream. The sender is held back while nobody asks for the next. */
export class Inbox {
  readonly #frames: Frame[] = [];
  #reader?: FrameReader;
  #error: unknown;
  #resume?: () => void;

  constructor(
    private readonly stream: Readable,
    private readonly rules: InboxRules,
  ) {
    this.#reader = new FrameReader(rules.admit, (frame) => {
      rules.release?.();
      this.#frames.push(frame);
    });
    stream.on("data", (chunk: Buffer) => this.#read(chunk));
    stream.on("end", () => this.#reader && this.end(rules.errorAtEnd(this.#reader.isWithinMessage)));
  }

  /** Gives nothing after the last message, or throws the error that the input ended with. */
  async next(): Promise<Frame | undefined> {
    if (this.#frames.length === 0 && this.#reader) {
      this.stream.resume();
      await new Promise<void>((resolve) => {
        this.#resume = resolve;
      });
    }
    if (this.#frames.length === 0 && this.#error) throw this.#error;
    return this.#frames.shift();
  }

  /** The messages that are here can still be read. Whatever else is sent is thrown away as it comes. */
  end(error?: unknown): void {
    if (!this.#reader) return;
    this.#reader = undefined;
    this.#error = error;
    this.rules.release?.();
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

  #wake(): void {
    this.#resume?.();
    this.#resume = undefined;
  }
}
