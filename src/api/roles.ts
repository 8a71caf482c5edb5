import { ROLES, type Role } from "../core/authority.js";
import { Refusal } from "../core/errors.js";

/** The least role for each method, or with `*` for a whole service. Whatever is not listed needs an operator. */
export const PERMISSIONS = {
  anyone: ["Health/*"],
  reader: [
    "ServerReflection/*",
    "AccessService/GetAccess",
    // Each call on it needs the role of its own method.
    "CallService/StreamCalls",
    "RunService/GetRun",
    "RunService/GetRunDefinition",
    "RunService/AwaitRun",
    "RunService/ListRuns",
    "RunService/CountRuns",
    "RunService/ListHostNeeds",
    "RunService/ListDefinitions",
    "ScheduleService/GetSchedule",
    "ScheduleService/ListSchedules",
    "EventService/ReadEvents",
    "EventService/StreamRunEvents",
    "EventService/StreamAllEvents",
    "EventService/WatchChanges",
    "WorkflowService/ListTasks",
    "WorkflowService/CountTasks",
    "WorkflowService/GetTask",
    "WorkflowService/ListHistory",
    "TxFlowService/ParseTxFlow",
    "TxFlowService/PreflightTxFlow",
    "TxFlowService/GetExecution",
    "TxFlowService/GetChainTip",
    "PayoutService/GetPayout",
    "PayoutService/ListReceipts",
    "PayoutService/ExportReceipts",
    "PayoutService/ListEarlierItems",
    "PaymentService/GetPayment",
    "PaymentService/ListWalletEntries",
    "WorkflowEngineService/ValidateWorkflow",
    "RecoveryService/ListRunsNeedingAttention",
    "RecoveryService/GetReconciliation",
    "BooksService/*",
    "HostService/ListHosts",
    "StoreService/GetStoreStatus",
    "metrics",
  ],
  // `CompleteNode` also ends actions and waits, so its handler keeps an approver to the answers of human tasks.
  approver: [
    "WorkflowService/ClaimTask",
    "WorkflowService/ReleaseTask",
    "WorkflowService/CompleteNode",
    "WorkflowService/PreviewTask",
    "SigningService/*",
  ],
  host: [
    "HostService/Attach",
    "WorkflowEngineService/*",
    "WorkflowService/RegisterWorkflow",
    "WorkflowService/StartWorkflow",
    "WorkflowService/StartWorkflows",
    "WorkflowService/PublishMessage",
    "TxFlowService/RegisterTxFlow",
    "TxFlowService/StartTxFlow",
    "TxFlowService/GetWallet",
    "PayoutService/DraftPayout",
    "PayoutService/AddPayoutItems",
    "PayoutService/SealPayout",
    "PayoutService/PreviewPayout",
    "PayoutService/DryRunPayout",
    "PayoutService/ExecutePayout",
    "PaymentService/SendPayment",
    "PaymentService/SendPayments",
    "RunService/CancelRun",
  ],
} as const;

/** `/sideflow.v1.RunService/GetRun` gives `RunService/GetRun`. */
export function methodNameOf(path: string): string {
  return path.replace(/^\/(?:\w+\.)*/, "");
}

export function roleNeededFor(methodName: string): Role | "anyone" {
  const wholeService = methodName.replace(/\/.*/, "/*");
  const isListedFor = (role: keyof typeof PERMISSIONS): boolean =>
    PERMISSIONS[role].some((entry) => entry === methodName || entry === wholeService);
  return (["anyone", "reader", "approver", "host"] as const).find(isListedFor) ?? "operator";
}

export function isAtLeast(role: Role, needed: Role | "anyone"): boolean {
  return needed === "anyone" || ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** `deed` names what was tried, such as a method. */
export function roleRefusal(deed: string, needed: Role, tokenName: string, role: Role): Refusal {
  const message = `${deed} needs the role ${needed}, but the token "${tokenName}" has the role ${role}`;
  return new Refusal("forbidden", "ROLE_REQUIRED", message);
}
