import { WireType } from "@bufbuild/protobuf/wire";

const MAX_VARINT_BYTES = 10;
const MAX_UTF8_BYTES_PER_UNIT = 3;
/** Up to this length, a loop is quicker than a call into Node.js. */
const SHORT_TEXT_LENGTH = 64;

/** Every message begins here, and is copied out when it is whole. A larger one moves to a buffer of its own. */
const SCRATCH = Buffer.allocUnsafeSlow(512 * 1024);

/** Writes fields in the protobuf wire format. One writer must be finished before the next is begun. */
export class WireWriter {
  #buffer = SCRATCH;
  #end = 0;

  integer(field: number, value: number | bigint): void {
    this.#tag(field, WireType.Varint);
    const small = Number(value);
    if (small >>> 0 === small) {
      this.#varint(small);
      return;
    }
    let rest = BigInt.asUintN(64, BigInt(value));
    for (; rest > 0x7fn; rest >>= 7n) this.#buffer[this.#end++] = Number(rest & 0x7fn) | 0x80;
    this.#buffer[this.#end++] = Number(rest);
  }

  text(field: number, text: string): void {
    const start = this.open(field);
    // Measuring takes as long as writing, so it is only done where the text might not fit.
    if (!this.#fits(MAX_UTF8_BYTES_PER_UNIT * text.length)) this.#reserve(Buffer.byteLength(text));
    this.#end += this.#copiesAsAscii(text) ? text.length : this.#buffer.write(text, this.#end);
    this.close(start);
  }

  bytes(field: number, bytes: Uint8Array): void {
    const start = this.open(field);
    this.#reserve(bytes.length);
    this.#buffer.set(bytes, this.#end);
    this.#end += bytes.length;
    this.close(start);
  }

  /** Begins a field whose length is not yet known, and leaves one byte for it. Gives what `close` takes. */
  open(field: number): number {
    this.#tag(field, WireType.LengthDelimited);
    return ++this.#end;
  }

  close(start: number): void {
    const length = this.#end - start;
    let extraBytes = 0;
    for (let rest = length; rest > 0x7f; rest >>>= 7) extraBytes++;
    if (extraBytes > 0) {
      this.#reserve(extraBytes);
      this.#buffer.copyWithin(start + extraBytes, start, this.#end);
    }
    this.#end = start - 1;
    this.#varint(length);
    this.#end += length;
  }

  finish(): Buffer {
    return Buffer.from(this.#buffer.subarray(0, this.#end));
  }

  /** Also makes room for the varint that follows. */
  #tag(field: number, type: WireType): void {
    this.#reserve(2 * MAX_VARINT_BYTES);
    this.#varint(field * 8 + type);
  }

  #varint(value: number): void {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.#buffer[this.#end++] = (rest & 0x7f) | 0x80;
    this.#buffer[this.#end++] = rest;
  }

  #copiesAsAscii(text: string): boolean {
    if (text.length > SHORT_TEXT_LENGTH) return false;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) return false;
      this.#buffer[this.#end + index] = code;
    }
    return true;
  }

  #fits(sizeBytes: number): boolean {
    return this.#end + sizeBytes <= this.#buffer.length;
  }

  #reserve(sizeBytes: number): void {
    if (this.#fits(sizeBytes)) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.#end + sizeBytes));
    this.#buffer.copy(larger, 0, 0, this.#end);
    this.#buffer = larger;
  }
}
