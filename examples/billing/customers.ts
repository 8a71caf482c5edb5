/** Stands in for your own database. */
import { createHash } from "node:crypto";
import { bech32 } from "bech32";

export interface Customer {
  readonly address: string;
  readonly rebateLovelace: bigint;
}

/** The first byte of a test network's address that has a payment key and no stake key. */
const TEST_ADDRESS_HEADER = 0x60;

/** Nobody has the keys to these addresses, so they are good for a devnet only. */
function madeUpCustomer(number: number): [id: string, Customer] {
  const id = `customer-${number}`;
  const keyHash = createHash("sha224").update(id).digest();
  const address = bech32.encode("addr_test", bech32.toWords([TEST_ADDRESS_HEADER, ...keyHash]));
  return [id, { address, rebateLovelace: 2_000_000n + 1_000n * BigInt(number) }];
}

export const CUSTOMERS: ReadonlyMap<string, Customer> = new Map(
  Array.from({ length: 1_000 }, (_, index) => madeUpCustomer(index + 1)),
);
