/** The package's entry point. The generated messages and enums are in `@sideflow/sdk/v1`. */
export { LosslessNumber } from "lossless-json";
export type { ChainProvider } from "./chain-provider.js";
export { type ConnectOptions, connect, errorDetail, type Sideflow } from "./client.js";
export { DefaultErrorHandler, type ErrorHandler, type HandlerContext, type Resolution } from "./error-handlers.js";
export { followAllRuns, followRun } from "./events.js";
export { FatalError, RefusedError, WorkflowError } from "./exceptions.js";
export { type Action, type Executor, executorsFromList, type NamedExecutor, type Provider } from "./executors.js";
export { attach, type Host } from "./host.js";
export { type Json, type JsonObject, parseJson, stringifyJson } from "./json.js";
export { readKeyFile } from "./key-file.js";
export type { Listener } from "./listeners.js";
export type { HostOptions } from "./offers.js";
export { NotPaidError, type PayOptions, pay } from "./pay.js";
export type { Resolver, Resource } from "./resources.js";
export { completed, failed, type NodeResult, pending } from "./results.js";
export { createSigner, type Signer, type SignerOptions, type SigningKey } from "./signer.js";
export type { CallbackContext, Edge, Instance, Node } from "./values.js";
