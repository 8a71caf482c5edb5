/** The key for digests of sensitive values. It is kept apart so that a copy of the store cannot confirm a guess. */
import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { causeOf } from "./files.js";
import { Misuse } from "./io.js";

const KEY_BYTES = 32;

export function newSecretKey(): Buffer {
  return randomBytes(KEY_BYTES);
}

/** Creates the file if there is none. */
export function loadSecretKey(path: string): Uint8Array {
  if (!existsSync(path)) using(path, createKeyFile);
  return readSecretKey(path);
}

/** The key is the file's text, less the white space around it. */
export function readSecretKey(path: string): Uint8Array {
  const key = Buffer.from(using(path, () => readFileSync(path, "latin1")).trim(), "latin1");
  if (key.length >= KEY_BYTES) return key;
  throw new Misuse(`The key file ${path} holds ${key.length} characters, but needs at least ${KEY_BYTES}`);
}

function using<Result>(path: string, use: (path: string) => Result): Result {
  try {
    return use(path);
  } catch (error) {
    throw new Misuse(`Cannot use the key file ${path}: ${causeOf(error)}`);
  }
}

/** Linking a finished file into place means that a crash leaves no half key, and a rival's key is never replaced. */
function createKeyFile(path: string): void {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, `${newSecretKey().toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(draft, path);
  } finally {
    rmSync(draft);
  }
}
