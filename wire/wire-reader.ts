/** Stands for whatever the quick codec leaves to the library: a fault, or just something rare. */
export const UNUSUAL = new Error("The quick codec does not handle this");

/** Reads values in the protobuf wire format. It throws `UNUSUAL` at one that does not end by `end`. */
export class WireReader {
  at = 0;
  end: number;
  /** How many messages are open. */
  depth = 0;
  readonly #buffer: Buffer;

  constructor(bytes: Uint8Array) {
    this.#buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length;
  }

  /** A varint of up to 49 bits. A longer one is a negative or a huge number, and rare. */
  integer(): number {
    let value = 0;
    for (let weight = 1; this.at < this.end && weight < 2 ** 49; weight *= 0x80) {
      const byte = this.#buffer[this.at++] as number;
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    throw UNUSUAL;
  }

  /** Reads a length, and gives the place at which its value ends. */
  valueEnd(): number {
    const end = this.integer() + this.at;
    if (end > this.end) throw UNUSUAL;
    return end;
  }

  text(): string {
    const end = this.valueEnd();
    const text = this.#buffer.toString("utf8", this.at, end);
    this.at = end;
    // The library refuses bad UTF-8, which has been replaced here, and it drops a byte order mark.
    if (text.includes("\ufffd") || text.startsWith("\ufeff")) throw UNUSUAL;
    return text;
  }

  /** A view, not a copy. */
  bytes(): Uint8Array {
    const end = this.valueEnd();
    const bytes = new Uint8Array(this.#buffer.buffer, this.#buffer.byteOffset + this.at, end - this.at);
    this.at = end;
    return bytes;
  }
}
