import { describe, expect, it } from "vitest";
import { violationsIn } from "../../scripts/import-rules.js";

describe("the import rules", () => {
  it.each([
    ["src/workflow/a.ts", 'import { b } from "../txflow/b.js";', "workflow may not import txflow"],
    ["src/runtime/deep/a.ts", 'import type { B } from "../../../gen/ts/b.js";', "runtime may not import gen"],
    ["src/runtime/a.ts", 'const b = await import("../store/b.js");', "runtime may not import store"],
    ["src/core/a.ts", 'import { readFileSync } from "node:fs";', "may do I/O"],
    ["src/txflow/a.ts", "const now = Date.now();", "may not use Date.now("],
    ["sdk/ts/src/a.ts", 'export * from "../../../src/core/b.js";', "sdk may not import core"],
    ["src/novel/a.ts", "", "has no rule"],
  ])("refuse %s with %s", (path, source, reason) => {
    expect(violationsIn(path, source)).toEqual([expect.stringContaining(reason)]);
  });

  it("allow imports that run toward the core", () => {
    const source = 'import { b } from "../runtime/b.js";\nimport { c } from "./c.js";\nimport "node:net";';
    expect(violationsIn("src/api/a.ts", source)).toEqual([]);
  });
});
