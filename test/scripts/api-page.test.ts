import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { apiPage } from "../../scripts/generate/api-page.js";
import { ROOT } from "../support/process.js";

it("gives calls, fields and enums with their comments, and links that lead somewhere", () => {
  const buf = join(ROOT, "node_modules/.bin/buf");
  const page = apiPage(execFileSync(buf, ["build", "--as-file-descriptor-set", "--output", "-"], { cwd: ROOT }));
  expect(page).toContain(
    "### HostService.Attach\n\nTakes a stream of [AttachRequest](#attachrequest) and gives a stream of",
  );
  expect(page).toContain("| `hello` | [Hello](#hello) | In the first message, and in no other. |");
  expect(page).toMatch(/^\| `secure_binding_refs` \| map from string to string \|/m);
  expect(page).toContain("| `SEVERITY_ERROR` | 1 | The document cannot run. |");
  expect(page).toContain("Conventions of every service");
  const anchors = [...page.matchAll(/^##+ (\w+)$/gm)].map(([, name]) => name.toLowerCase());
  expect([...page.matchAll(/\]\(#(\w+)\)/g)].map(([, name]) => name).filter((name) => !anchors.includes(name))).toEqual(
    [],
  );
});
