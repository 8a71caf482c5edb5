/** Bounds on what callers send. Each refusal names the one that was passed. */
export const LIMITS = {
  /** UTF-8 bytes in a definition. */
  documentBytes: 3_000_000,
  /** Levels of arrays and objects in a document or in host data. */
  nestingDepth: 100,
  /** Aliases of maps and lists in one YAML document, counting those that nest. */
  yamlAliases: 50,
  /** Characters in one number; converting longer ones takes quadratic time. */
  numberLength: 1_000,
  /** UTF-8 bytes in one context, output or message. */
  dataBytes: 4 * 1024 * 1024,
  /** Bytes in one gRPC message, in either direction. The host kits use the same figure. */
  rpcMessageBytes: 16 * 1024 * 1024,
  /** Bytes in a request to the health service, which needs no token. */
  healthRequestBytes: 1024,
  /** Calls of the health service that are open at once: its watches, and its other calls. */
  healthWatches: 10_000,
  healthChecks: 1_000,
  /** Fields and list entries in one request, where a nested message counts as four. A full message of assets fits. */
  requestFields: 1_700_000,
  /** UTF-8 bytes in a run id, message id, request id, idempotency key or a definition's name. */
  idBytes: 512,
  /** Levels of sub-workflows below a run that a caller started. */
  subWorkflowDepth: 10,
  /** Items in the list of one for-each. */
  forEachItems: 100_000,
  /** Items that one run has under way at once, and so the highest `concurrency`. */
  itemsAtOnce: 1_000,
  /** Labels in one start or one filter. */
  labels: 16,
  /** UTF-8 bytes in one label, written as `KEY=VALUE`. */
  labelBytes: 256,
  /** Entries in one page of a list. */
  pageSize: 1_000,
  /** Characters of host data after which a page takes no more entries, so that it fits in one message. */
  pageCharacters: 1024 * 1024,
  /** UTF-8 bytes in the `reason` of a call. */
  reasonBytes: 2_000,
  /** Starts in one `StartWorkflows`. */
  batchStarts: 1_000,
  /** Calls in one message of `StreamCalls`. */
  callsPerMessage: 1_000,
  /** Calls under way at once, other than streams and `AwaitRun`. A batch counts once for each start. */
  callsInFlight: 20_000,
  /** Event streams, streams of calls and `AwaitRun` calls that are open at once. */
  openWaits: 10_000,
  attachedHosts: 1_000,
  /** Connections to each port. It is above the waits and hosts together, so that those cannot keep out every call. */
  connections: 12_000,
  /** Callbacks that one host may ask to run at once, and likewise to queue. */
  hostConcurrency: 10_000,
  /** Bytes in the requests of all calls under way, counted as soon as a request gives its length. */
  requestBytesInFlight: 64 * 1024 * 1024,
  /** Bytes in all the replies that their callers have yet to read. */
  unsentReplyBytes: 256 * 1024 * 1024,
  /** Bytes that a stream may have written and its consumer not taken, before it waits. One message may pass it. */
  streamBufferBytes: 256 * 1024,
} as const;
