import { it } from "vitest";
import { finishEveryRun, unpackStore, VERSIONS } from "./finish.js";

it.each(VERSIONS)("opens the store of version %s, and finishes every run in it", (version) =>
  finishEveryRun(version, unpackStore(version)),
);
