import { checkLimit, Fault, pastLimit, quote } from "./fault.js";
import { EXPRESSION_LIMITS } from "./limits.js";

const WRITTEN = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
const TOO_MANY_DIGITS = 10n ** BigInt(EXPRESSION_LIMITS.numberDigits);

/**
 * The exact number `digits` × 10^-`scale`. As in Java's `BigDecimal`, the scale is part of the value: it decides where
 * a quotient is rounded and how the number is written. The decimal libraries drop it.
 */
export class Decimal {
  constructor(
    readonly digits: bigint,
    readonly scale: number,
  ) {
    checkDigits(digits);
    checkLimit("numberDigits", Math.abs(scale));
  }

  /** The float's exact binary value, so 0.1 has 55 decimal places. */
  static ofFloat(float: number): Decimal {
    if (!Number.isFinite(float)) throw new Fault(`${float} cannot be used in exact arithmetic`);
    let doubled = float;
    let scale = 0;
    for (; !Number.isInteger(doubled); scale++) doubled *= 2;
    return new Decimal(BigInt(doubled) * 5n ** BigInt(scale), scale);
  }

  static parse(text: string): Decimal {
    checkLimit("numberDigits", text.length);
    const match = WRITTEN.exec(text);
    if (!match) throw new Fault(`The string ${quote(text)} is not a number`);
    const [, sign, whole, fraction = "", exponent = "0"] = match;
    return new Decimal(BigInt(`${sign}${whole}${fraction}`), fraction.length - Number(exponent));
  }

  plus(other: Decimal): Decimal {
    const scale = Math.max(this.scale, other.scale);
    return new Decimal(this.#digitsAt(scale) + other.#digitsAt(scale), scale);
  }

  times(other: Decimal): Decimal {
    return new Decimal(this.digits * other.digits, this.scale + other.scale);
  }

  /** Keeps this number's scale, and rounds a half away from zero. */
  dividedBy(other: Decimal): Decimal {
    if (other.digits === 0n) throw new Fault("Division by zero");
    const dividend = magnitude(this.digits) * powerOfTen(other.scale);
    const divisor = magnitude(other.digits) * powerOfTen(-other.scale);
    const quotient = (2n * dividend + divisor) / (2n * divisor);
    return new Decimal(this.digits < 0n === other.digits < 0n ? quotient : -quotient, this.scale);
  }

  negated(): Decimal {
    return new Decimal(-this.digits, this.scale);
  }

  compare(other: Decimal): number {
    const scale = Math.max(this.scale, other.scale);
    return Math.sign(Number(this.#digitsAt(scale) - other.#digitsAt(scale)));
  }

  truncated(): bigint {
    return this.#digitsAt(0) / powerOfTen(this.scale);
  }

  toFloat(): number {
    return Number(`${this.digits}e${-this.scale}`);
  }

  toString(): string {
    const sign = this.digits < 0n ? "-" : "";
    const digits = String(magnitude(this.digits));
    const exponent = digits.length - 1 - this.scale;
    if (this.scale >= 0 && exponent >= -6) return sign + withPoint(digits.padStart(this.scale + 1, "0"), this.scale);
    return `${sign}${withPoint(digits, digits.length - 1)}E${exponent < 0 ? "" : "+"}${exponent}`;
  }

  #digitsAt(scale: number): bigint {
    return this.digits * powerOfTen(scale - this.scale);
  }
}

export function checkDigits(integer: bigint): bigint {
  if (magnitude(integer) >= TOO_MANY_DIGITS) throw pastLimit("numberDigits");
  return integer;
}

function magnitude(integer: bigint): bigint {
  return integer < 0n ? -integer : integer;
}

/** Gives 1 for a negative exponent. */
function powerOfTen(exponent: number): bigint {
  return 10n ** BigInt(Math.max(exponent, 0));
}

function withPoint(digits: string, places: number): string {
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}
