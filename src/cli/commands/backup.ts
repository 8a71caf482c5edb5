import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { type FileHandle, link, open, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { type Sideflow, withSidecar } from "../client.js";
import { causeOf } from "../files.js";
import { EXIT, type ExitStatus, type Invocation, Misuse } from "../io.js";

interface Copy {
  readonly sizeBytes: number;
  readonly sha256: string;
}

/** The command writes the file, so a caller can never make the sidecar write where the caller could not. */
export async function backup(invocation: Invocation, path: string): Promise<ExitStatus> {
  if (existsSync(path)) throw new Misuse(`${path} exists, and a backup replaces nothing; name a new file`);
  const signal = invocation.io.stopSignal();
  const { sizeBytes, sha256 } = await withSidecar(invocation, (sideflow) =>
    writeWhole(path, (file) => download(sideflow, file, signal)),
  );
  invocation.output.result(jsonObject({ path, sizeBytes: BigInt(sizeBytes), sha256 }), [
    `Wrote ${sizeBytes} bytes to ${path}. The key file is not part of it`,
  ]);
  return EXIT.success;
}

async function download({ store }: Sideflow, file: FileHandle, signal: AbortSignal): Promise<Copy> {
  const digest = createHash("sha256");
  let sizeBytes = 0;
  let sha256 = "";
  for await (const response of store.backup({}, { signal })) {
    await file.appendFile(response.chunk);
    digest.update(response.chunk);
    sizeBytes += response.chunk.length;
    sha256 = response.sha256;
  }
  if (digest.digest("hex") === sha256) return { sizeBytes, sha256 };
  throw new Refusal("aborted", "BACKUP_FAILED", "The copy does not match its digest, and was not kept");
}

/** The file gets its name only once all of it is on disk. */
async function writeWhole(path: string, write: (file: FileHandle) => Promise<Copy>): Promise<Copy> {
  const draft = `${path}.${process.pid}.partial`;
  try {
    const copy = await synced(await open(draft, "wx", 0o600), write);
    await link(draft, path);
    return await synced(await open(dirname(path)), async () => copy);
  } catch (error) {
    const isOfFile = error instanceof Error && "syscall" in error;
    throw isOfFile ? new Refusal("aborted", "BACKUP_FAILED", `Cannot write ${path}: ${causeOf(error)}`) : error;
  } finally {
    await rm(draft, { force: true });
  }
}

async function synced<Result>(file: FileHandle, work: (file: FileHandle) => Promise<Result>): Promise<Result> {
  try {
    const result = await work(file);
    await file.sync();
    return result;
  } finally {
    await file.close();
  }
}
