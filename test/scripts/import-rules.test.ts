import { describe, expect, it } from "vitest";
import { cyclesIn, violationsIn } from "../../scripts/import-rules.js";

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

describe("the check for import cycles", () => {
  const cycles = (files) => cyclesIn(new Map(Object.entries(files)));

  it("refuses two files that import each other, even if only for types", () => {
    const files = { "src/a.ts": 'import type { B } from "./b.js";', "src/b.tsx": 'import type { A } from "./a.js";' };
    expect(cycles(files)).toEqual(["Import cycle: src/a.ts -> src/b.tsx -> src/a.ts"]);
  });

  it("names each file of a longer cycle, and none that only leads to it", () => {
    const files = {
      "src/main.ts": 'import "./a.js";',
      "src/a.ts": 'export * from "./deep/b.js";',
      "src/deep/b.ts": 'const c = await import("./c.js");',
      "src/deep/c.ts": 'import {\n  a,\n} from "../a.js";',
    };
    expect(cycles(files)).toEqual(["Import cycle: src/a.ts -> src/deep/b.ts -> src/deep/c.ts -> src/a.ts"]);
  });

  it("allows two ways to one file, a package of a file's name, and an import in a comment", () => {
    const files = {
      "src/a.ts": 'import "./b.js";\nimport "./c.js";',
      "src/b.ts": 'import "./c.js";',
      "src/c.ts": 'import "a";\n// import "./a.js";\n',
    };
    expect(cycles(files)).toEqual([]);
  });
});
