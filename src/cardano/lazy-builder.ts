import type { TransactionBuilder } from "../core/ports/builder.js";
import type { BuilderOptions } from "./builder/rules.js";

/** The transaction builder. Its libraries load on the first call, so a sidecar that runs only workflows never has them. */
export function createBuilder(options: BuilderOptions = {}): TransactionBuilder {
  let builder: TransactionBuilder | undefined;
  const load = async (): Promise<TransactionBuilder> => {
    const { builderWith } = await import("./builder/builder.js");
    builder ??= builderWith(options);
    return builder;
  };
  return {
    check: async (...args) => (await load()).check(...args),
    measure: async (...args) => (await load()).measure(...args),
    build: async (...args) => (await load()).build(...args),
    verify: async (...args) => (await load()).verify(...args),
    addressOf: async (...args) => (await load()).addressOf(...args),
    assemble: async (...args) => (await load()).assemble(...args),
    metadatumOfMark: async (...args) => (await load()).metadatumOfMark(...args),
    describeSigned: async (...args) => (await load()).describeSigned(...args),
    readLanded: async (...args) => (await load()).readLanded(...args),
    hashOf: async (...args) => (await load()).hashOf(...args),
  };
}
