import { createHmac, hash } from "node:crypto";

/** SHA-256, in hex. */
export function sha256(content: string | Uint8Array): string {
  return hash("sha256", content);
}

/** HMAC-SHA-256, in hex. */
export function keyedDigest(key: string | Uint8Array, content: string): string {
  return createHmac("sha256", key).update(content).digest("hex");
}
