import type { MessageInitShape } from "@bufbuild/protobuf";
import { RunKind, type RunSchema, VisitEnding } from "../../gen/ts/sideflow/v1/run_pb.js";
import { RunState } from "../../gen/ts/sideflow/v1/run_state_pb.js";
import { causeOf } from "../core/attention.js";
import { writeJson } from "../core/json/write.js";
import { labelEntries } from "../core/labels.js";
import { LIMITS } from "../core/limits.js";
import type { RunFilter, RunRecord } from "../core/ports/store.js";
import { hasEnded } from "../core/run.js";
import type { Wait } from "../core/wait.js";
import { workflowErrorMessage } from "../host/wire/workflow.js";
import type { Payment } from "../payout/queue/payment.js";
import type { DepositRun } from "../runtime/deposit/context.js";
import type { Engine } from "../runtime/engine.js";
import type { ExecutionRun } from "../runtime/execution/context.js";
import type { PayoutRun } from "../runtime/payout/context.js";
import { type UnsettledBatch, unsettledOfPayment, unsettledOfPayout } from "../runtime/payout/unsettled.js";
import { viewOf } from "../runtime/queue/payments.js";
import type { Run } from "../runtime/run-type.js";
import { inputOf } from "../runtime/schedule/schedule-type.js";
import type { WorkflowRun } from "../runtime/workflow/run.js";
import type { Lifecycle } from "./lifecycle.js";
import { type PageRequest, readRunPage } from "./run-pages.js";
import type { CallContext } from "./service.js";
import { timestampMessage } from "./wire/common.js";
import { depositMessage } from "./wire/deposit.js";
import { resultMessage } from "./wire/execution.js";
import { paymentMessage, payoutMessage } from "./wire/payout.js";
import { scheduleMessage } from "./wire/schedule.js";
import { waitMessage } from "./wire/wait.js";

export type RunMessage = Exclude<MessageInitShape<typeof RunSchema>, { $typeName: string }>;

export const RUN_KINDS: Record<RunRecord["kind"], RunKind> = {
  workflow: RunKind.WORKFLOW,
  execution: RunKind.EXECUTION,
  payout: RunKind.PAYOUT,
  payment: RunKind.PAYMENT,
  queue: RunKind.QUEUE,
  deposit: RunKind.DEPOSIT,
  schedule: RunKind.SCHEDULE,
};

/** Reads runs of any kind as messages, for the several services that answer with one. */
export class RunReader {
  constructor(
    private readonly engine: Engine,
    private readonly lifecycle: Lifecycle,
  ) {}

  get(runId: string, omitHistory: boolean, withTrail = false): Promise<RunMessage> {
    const { runtime } = this.engine;
    return runtime.runs.read(undefined, runId, async (run) =>
      runMessage(
        run.record,
        runtime.waitsOf(run),
        await this.#detailOf(run, omitHistory, withTrail),
        await this.#unsettledOf(run),
      ),
    );
  }

  /** Reads once the run has ended or `timeoutMs` has passed. With no timeout, only the caller can give up. */
  async whenEnded<Result>(
    runId: string,
    timeoutMs: number | undefined,
    context: CallContext,
    read: () => Promise<Result>,
  ): Promise<Result> {
    if (timeoutMs === 0) return read();
    const { runtime } = this.engine;
    const unpin = runtime.runs.pin(runId);
    const wait = this.lifecycle.openWait(context.signal, timeoutMs);
    try {
      const isOver = ({ record }: Run): boolean => hasEnded(record.state);
      await runtime.until(runId, isOver, wait.signal);
      // A wait that was cut short must not look like one that timed out.
      if (wait.signal.reason && !(await runtime.runs.peek(runId, isOver))) throw wait.signal.reason;
      return await read();
    } finally {
      wait.close();
      unpin();
    }
  }

  async list(filter: RunFilter, page: PageRequest): Promise<{ runs: RunMessage[]; nextPageToken: string }> {
    const { records, nextPageToken } = await readRunPage(this.engine.runtime.ports.store, filter, page);
    return { runs: records.map((record) => runMessage(record)), nextPageToken };
  }

  #unsettledOf({ record, state }: Run): Promise<UnsettledBatch[]> | undefined {
    const { context } = this.engine.executions;
    if (record.kind === "payout") return unsettledOfPayout(context, state as PayoutRun["state"]);
    return record.kind === "payment" ? unsettledOfPayment(context, state as Payment) : undefined;
  }

  async #detailOf(run: Run, omitHistory: boolean, withTrail: boolean): Promise<RunMessage["detail"]> {
    if (run.record.kind === "payout") return { case: "payout", value: payoutMessage((run as PayoutRun).state) };
    if (run.record.kind === "payment") return { case: "payment", value: paymentMessage(viewOf(run.state as Payment)) };
    if (run.record.kind === "queue") return undefined;
    if (run.record.kind === "deposit") return { case: "deposit", value: depositMessage((run as DepositRun).state) };
    if (run.record.kind === "schedule") {
      const input = omitHistory ? undefined : await inputOf(this.engine.runtime.ports.store, run.record.id);
      return {
        case: "schedule",
        value: scheduleMessage(run, input),
      };
    }
    if (run.record.kind === "execution") {
      return { case: "execution", value: resultMessage(await this.engine.executions.resultOf(run as ExecutionRun)) };
    }
    const detail = await this.engine.workflows.detailOf(run as WorkflowRun, omitHistory ? 0 : LIMITS.pageSize);
    const trail = withTrail ? detail.trail() : undefined;
    return {
      case: "workflow",
      value: {
        instanceJson: writeJson(detail.instance),
        historyOffset: BigInt(detail.historyOffset),
        historyLength: BigInt(run.record.historyLength),
        error: workflowErrorMessage(detail.error),
        liveAttempts: [...detail.liveAttempts],
        trail: trail && { ...trail, endings: trail.endings.map((ending) => VisitEnding[ending]) },
      },
    };
  }
}

function runMessage(
  record: RunRecord,
  waits: readonly Wait[] = [],
  detail?: RunMessage["detail"],
  unsettled?: UnsettledBatch[],
): RunMessage {
  const cause = causeOf(record.attention);
  return {
    id: record.id,
    kind: RUN_KINDS[record.kind],
    name: record.name,
    definitionDigest: record.definitionDigest,
    state: RunState[record.state],
    needsAttention: record.needsAttention,
    attention: cause && { code: cause.code, message: cause.message, runId: cause.runId ?? record.id },
    parentRunId: record.parentId,
    labels: record.labels && Object.fromEntries(labelEntries(record.labels)),
    lastSequence: BigInt(record.lastSequence),
    createdAt: timestampMessage(record.createdMs),
    updatedAt: timestampMessage(record.updatedMs),
    waitingFor: waits.map(waitMessage),
    detail,
    unsettled,
  };
}
