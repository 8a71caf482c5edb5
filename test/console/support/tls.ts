import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeCertificate } from "../../support/openssl.js";

/** Vitest's global setup: one certificate, with which every test's sidecar then serves. */
export function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "sideflow-tls-"));
  const { cert, key } = writeCertificate(folder);
  rmSync(folder, { recursive: true });
  provide("tls", { cert, key });
}
