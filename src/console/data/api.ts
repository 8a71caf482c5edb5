/** The generated clients, which are all that the console knows of the sidecar. */
import { Code, ConnectError, createClient, type Interceptor } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { AccessService } from "../../../gen/ts/sideflow/v1/access_pb.js";
import { BooksService } from "../../../gen/ts/sideflow/v1/books_pb.js";
import { ErrorDetailSchema } from "../../../gen/ts/sideflow/v1/common_pb.js";
import { EventService } from "../../../gen/ts/sideflow/v1/event_pb.js";
import { HostService } from "../../../gen/ts/sideflow/v1/host_pb.js";
import { PaymentService } from "../../../gen/ts/sideflow/v1/payment_pb.js";
import { PayoutService } from "../../../gen/ts/sideflow/v1/payout_pb.js";
import { RecoveryService } from "../../../gen/ts/sideflow/v1/recovery_pb.js";
import { RunService } from "../../../gen/ts/sideflow/v1/run_pb.js";
import { ScheduleService } from "../../../gen/ts/sideflow/v1/schedule_pb.js";
import { SigningService } from "../../../gen/ts/sideflow/v1/signing_pb.js";
import { TxFlowService } from "../../../gen/ts/sideflow/v1/txflow_pb.js";
import { WorkflowService } from "../../../gen/ts/sideflow/v1/workflow_pb.js";
import { savedToken } from "./saved.js";

const withToken: Interceptor = (next) => (request) => {
  const token = savedToken.read();
  if (token) request.header.set("authorization", `Bearer ${token}`);
  return next(request);
};

const transport = createConnectTransport({
  // Relative, so that a proxy may serve the sidecar under any path.
  baseUrl: new URL(".", location.href).href,
  interceptors: [withToken],
  defaultTimeoutMs: 60_000,
});

export const api = {
  access: createClient(AccessService, transport),
  books: createClient(BooksService, transport),
  events: createClient(EventService, transport),
  hosts: createClient(HostService, transport),
  payments: createClient(PaymentService, transport),
  payouts: createClient(PayoutService, transport),
  recovery: createClient(RecoveryService, transport),
  runs: createClient(RunService, transport),
  schedules: createClient(ScheduleService, transport),
  signing: createClient(SigningService, transport),
  txflows: createClient(TxFlowService, transport),
  workflows: createClient(WorkflowService, transport),
};

export interface Failure {
  /** The sidecar's own code. Absent if it did not answer, and may or may not have acted. */
  readonly code?: string;
  readonly message: string;
}

export function failureOf(error: unknown): Failure {
  const { code, rawMessage, cause } = ConnectError.from(error);
  const [detail] = ConnectError.from(error).findDetails(ErrorDetailSchema);
  if (detail) return { code: detail.code, message: detail.message };
  const isSilent = code === Code.Unavailable || code === Code.DeadlineExceeded || cause instanceof TypeError;
  return { message: isSilent ? "The sidecar does not answer." : rawMessage };
}

export function isTokenRefusal(failure: Failure | undefined): boolean {
  return failure?.code === "TOKEN_REQUIRED" || failure?.code === "TOKEN_UNKNOWN";
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export function newRequestId(): string {
  return `console-${[...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("")}`;
}
