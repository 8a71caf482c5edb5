import { existsSync } from "node:fs";
import { Refusal } from "../../core/errors.js";
import { jsonObject } from "../../core/json/value.js";
import { IN_MEMORY, isPostgresUrl } from "../../store/location.js";
import { integerArgument } from "../arguments.js";
import { withSidecar } from "../client.js";
import { checkBackend, type Known } from "../doctor/chain.js";
import { type Finding, fault, orFault, warning } from "../doctor/finding.js";
import { checkSidecar } from "../doctor/sidecar.js";
import { checkDatabase, checkFile } from "../doctor/store.js";
import { EXIT, type ExitStatus, type Invocation } from "../io.js";
import { loadSettings, type Settings, unknownVariables } from "../settings/load.js";
import { tableLines } from "../show/table.js";
import { DEFAULT_STORE } from "./serve.js";

type DoctorInvocation = Invocation<{ readonly wallet?: readonly string[]; readonly paymentsPerDay?: string }>;

const PAYMENTS_PER_DAY = { least: 0n, most: 1_000_000_000n };

export async function doctor(invocation: DoctorInvocation): Promise<ExitStatus> {
  const findings: Finding[] = [];
  for await (const finding of examine(invocation, loadSettings(invocation))) findings.push(finding);
  const faults = findings.filter(({ status }) => status === "fault").length;
  invocation.output.result(
    jsonObject({ ok: faults === 0, findings: findings.map((each) => jsonObject({ ...each })) }),
    [
      ...tableLines(findings.map(({ status, check, message }) => [status, check, message])),
      faults === 0 ? "Found no fault" : `Found ${faults} ${faults === 1 ? "fault" : "faults"}`,
    ],
  );
  return faults === 0 ? EXIT.success : EXIT.failure;
}

async function* examine(invocation: DoctorInvocation, settings: Settings): AsyncGenerator<Finding> {
  const { wallet = [], paymentsPerDay = "100" } = invocation.options;
  const payments = Number(integerArgument("--payments-per-day", paymentsPerDay, PAYMENTS_PER_DAY));
  const { chain, store = DEFAULT_STORE } = settings;
  const known: Known = {};
  for (const { variable, hint } of unknownVariables(invocation.io.env)) {
    yield warning("settings", `${variable} is not a setting${hint}`);
  }
  if (chain !== undefined && chain !== "host")
    yield* orFault("backend", checkBackend(chain, settings, payments, known));

  let isRunning = true;
  try {
    yield* await withSidecar(invocation, async (sideflow) => {
      const findings: Finding[] = [];
      for await (const finding of checkSidecar(sideflow, settings, wallet, known)) findings.push(finding);
      return findings;
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isRunning = error.code !== "SIDECAR_UNREACHABLE";
    if (isRunning || wallet.length > 0) yield fault("sidecar", error.message);
    else
      yield warning(
        "sidecar",
        `${error.message}. Until then no wallet${chain === "host" ? " or backend" : ""} is checked`,
      );
    if (!isRunning && chain === undefined)
      yield warning("backend", "There is none, so only workflows can run. Set chain");
  }

  // A sidecar that was started elsewhere, or with a flag, has a store that these settings do not name.
  if (store === IN_MEMORY || (isRunning && settings.store === undefined && !existsSync(store))) return;
  yield* orFault("store", (isPostgresUrl(store) ? checkDatabase : checkFile)(store, settings, known));
}
