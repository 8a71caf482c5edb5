import { expect, it } from "vitest";
import { startTestSidecar } from "../support/sidecar.js";

it("serves the console without a token, under a strict policy, and no other file", async () => {
  const { httpUrl } = await startTestSidecar({ tokens: [{ name: "t", role: "reader", token: "0123456789abcdef" }] });
  const page = await fetch(httpUrl);
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self'; style-src 'self';/,
  );
  const linked = [...(await page.text()).matchAll(/(?:src|href)="(.*?)"/g)].map(([, path]) => path);
  const statuses = (paths) => Promise.all(paths.map(async (path) => (await fetch(`${httpUrl}/${path}`)).status));
  expect(new Set(await statuses([...linked, "console/licenses.txt"]))).toEqual(new Set([200]));
  expect(await statuses(["console/none.js", "console/..%2fcli%2fmain.js", "package.json"])).toEqual([404, 404, 404]);
});
