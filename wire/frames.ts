/** gRPC's framing: a flag byte and a length come before each message on a stream. */
const PREFIX_BYTES = 5;

export interface Frame {
  readonly isCompressed: boolean;
  readonly message: Buffer;
}

export function framed(message: Uint8Array): Buffer {
  const frame = Buffer.allocUnsafe(PREFIX_BYTES + message.length);
  frame[0] = 0;
  frame.writeUInt32BE(message.length, 1);
  frame.set(message, PREFIX_BYTES);
  return frame;
}

/** Cuts a stream's chunks into messages. */
export class FrameReader {
  /** The start of a prefix that a chunk ended in. */
  #prefix?: Buffer;
  #unfinished?: Frame;
  #filledBytes = 0;

  /** `admit` is told each message's length before any of it is kept, and throws to refuse it. */
  constructor(
    private readonly admit: (sizeBytes: number, isInHand: boolean) => void,
    private readonly take: (frame: Frame) => void,
  ) {}

  get isWithinMessage(): boolean {
    return this.#prefix !== undefined || this.#unfinished !== undefined;
  }

  read(data: Buffer): void {
    const chunk = this.#prefix ? Buffer.concat([this.#prefix, data]) : data;
    this.#prefix = undefined;
    let at = this.#fill(chunk, 0);
    while (chunk.length - at >= PREFIX_BYTES) {
      const isCompressed = chunk[at] === 1;
      const sizeBytes = chunk.readUInt32BE(at + 1);
      at += PREFIX_BYTES;
      this.admit(sizeBytes, at + sizeBytes <= chunk.length);
      // A view of the chunk would keep all of the socket's buffer for as long as the message is kept.
      this.#unfinished = { isCompressed, message: Buffer.allocUnsafe(sizeBytes) };
      this.#filledBytes = 0;
      at = this.#fill(chunk, at);
    }
    if (at < chunk.length) this.#prefix = Buffer.from(chunk.subarray(at));
  }

  /** Goes on with the unfinished message, if there is one, and gives the place in the chunk after what it took. */
  #fill(chunk: Buffer, from: number): number {
    const frame = this.#unfinished;
    if (!frame) return from;
    const copiedBytes = chunk.copy(frame.message, this.#filledBytes, from);
    this.#filledBytes += copiedBytes;
    if (this.#filledBytes === frame.message.length) {
      this.#unfinished = undefined;
      this.take(frame);
    }
    return from + copiedBytes;
  }
}
