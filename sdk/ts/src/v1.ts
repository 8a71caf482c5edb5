/** Everything that is generated from the contracts. */
export * from "../../../gen/ts/sideflow/v1/access_pb.js";
export * from "../../../gen/ts/sideflow/v1/chain_pb.js";
export * from "../../../gen/ts/sideflow/v1/chain_provider_pb.js";
export * from "../../../gen/ts/sideflow/v1/common_pb.js";
export * from "../../../gen/ts/sideflow/v1/event_pb.js";
export * from "../../../gen/ts/sideflow/v1/execution_pb.js";
export * from "../../../gen/ts/sideflow/v1/host_pb.js";
export * from "../../../gen/ts/sideflow/v1/payment_pb.js";
export * from "../../../gen/ts/sideflow/v1/payout_pb.js";
export * from "../../../gen/ts/sideflow/v1/recovery_pb.js";
export * from "../../../gen/ts/sideflow/v1/run_pb.js";
export * from "../../../gen/ts/sideflow/v1/run_state_pb.js";
export * from "../../../gen/ts/sideflow/v1/signing_pb.js";
export * from "../../../gen/ts/sideflow/v1/store_pb.js";
export * from "../../../gen/ts/sideflow/v1/txflow_pb.js";
export * from "../../../gen/ts/sideflow/v1/workflow_engine_pb.js";
export * from "../../../gen/ts/sideflow/v1/workflow_pb.js";
