/** The run events of a workflow. The first seven mirror the listener calls. */
export type WorkflowEventType =
  | "WORKFLOW_STARTED"
  | "NODE_ENTERED"
  | "NODE_COMPLETED"
  | "EDGE_FOLLOWED"
  | "WORKFLOW_COMPLETED"
  | "WORKFLOW_FAILED"
  | "WORKFLOW_CANCELLED"
  | "NODE_PARKED"
  | "RETRY_SCHEDULED"
  | "TASK_REMINDER"
  | "WORKFLOW_REOPENED"
  | "TASK_CLAIMED"
  | "TASK_RELEASED"
  | "WORKFLOW_IMPORTED"
  | "CHILD_STARTED"
  | "NODE_TIMED_OUT"
  | "ERROR_ROUTED";
