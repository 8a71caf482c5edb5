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
  /** UTF-8 bytes in a run id, message id, request id or idempotency key. */
  idBytes: 512,
  /** Entries in one page of a list. */
  pageSize: 1_000,
  /** Characters of host data after which a page takes no more entries, so that it fits in one message. */
  pageCharacters: 1024 * 1024,
} as const;
