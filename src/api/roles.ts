/** Each role may do all that the ones before it may. */
export const ROLES = ["reader", "host", "operator"] as const;
export type Role = (typeof ROLES)[number];

/** The least role for each method, or with `*` for a whole service. Whatever is not listed needs an operator. */
export const PERMISSIONS = {
  anyone: ["Health/*"],
  reader: [
    "ServerReflection/*",
    "AccessService/GetAccess",
    "RunService/GetRun",
    "RunService/GetRunDefinition",
    "RunService/AwaitRun",
    "RunService/ListRuns",
    "EventService/ReadEvents",
    "EventService/StreamRunEvents",
    "EventService/StreamAllEvents",
    "WorkflowService/ListTasks",
    "WorkflowService/ListHistory",
    "TxFlowService/ParseTxFlow",
    "TxFlowService/PreflightTxFlow",
    "TxFlowService/GetExecution",
    "TxFlowService/GetChainTip",
    "PayoutService/GetPayout",
    "PayoutService/ListReceipts",
    "PayoutService/ListEarlierItems",
    "WorkflowEngineService/ValidateWorkflow",
    "RecoveryService/ListRunsNeedingAttention",
    "HostService/ListHosts",
    "metrics",
  ],
  host: [
    "HostService/Attach",
    "WorkflowEngineService/*",
    "WorkflowService/RegisterWorkflow",
    "WorkflowService/StartWorkflow",
    "WorkflowService/StartWorkflows",
    "WorkflowService/CompleteNode",
    "WorkflowService/PublishMessage",
    "WorkflowService/ClaimTask",
    "WorkflowService/ReleaseTask",
    "TxFlowService/RegisterTxFlow",
    "TxFlowService/StartTxFlow",
    "PayoutService/DraftPayout",
    "PayoutService/AddPayoutItems",
    "PayoutService/SealPayout",
    "PayoutService/PreviewPayout",
    "PayoutService/DryRunPayout",
    "PayoutService/ExecutePayout",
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
  return (["anyone", "reader", "host"] as const).find(isListedFor) ?? "operator";
}
