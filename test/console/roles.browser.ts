import { expect, it } from "vitest";
import { connectKit } from "../api/support.js";
import { startTestSidecar } from "../support/sidecar.js";
import { button, openConsole, prepare, shows } from "./support/page.js";
import { eventsOf, startApproval, startFailed, stateOf } from "./support/runs.js";

const ROLES = { rita: "reader", ann: "approver", bob: "approver", olga: "operator" };
const tokenOf = (name) => `${name}-0123456789abcdef`;

async function setUp() {
  const tokens = Object.entries(ROLES).map(([name, role]) => ({ name, role, token: tokenOf(name) }));
  const sidecar = await startTestSidecar({ tokens });
  return { sidecar, operator: connectKit(sidecar.address, { token: tokenOf("olga") }) };
}

async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await button(page, "Sign in").click();
}

const buttonsOn = (page) => page.getByRole("main").locator("button:visible").allInnerTexts();

it("asks for a token, and offers what its role allows", async () => {
  const { sidecar, operator } = await setUp();
  await startApproval(operator, "r");
  await startFailed(operator, "broken");
  const page = await openConsole(sidecar, "run?id=r");
  await signIn(page, "mistyped");
  await shows(page.getByRole("alert"), "TOKEN_UNKNOWN");
  await signIn(page, tokenOf("rita"));
  await page.getByRole("link", { name: "Open the task" }).waitFor();
  expect(await buttonsOn(page)).not.toContain("Cancel run…");
  await page.getByRole("link", { name: "Open the task" }).click();
  await shows(page.getByRole("main"), "The role reader does not allow");
  expect(await buttonsOn(page)).toEqual([]);
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await shows(page.getByRole("main"), "broken");
  expect(await buttonsOn(page)).toEqual([]);

  await button(page, "Sign out").click();
  await signIn(page, tokenOf("olga"));
  await page.getByRole("link", { name: "r", exact: true }).click();
  await (await prepare(page, "Cancel run")).click();
  await expect.poll(() => stateOf(operator, "r")).toBe("CANCELLED");
  expect(await eventsOf(operator, "r", "WORKFLOW_CANCELLED")).toMatchObject([{ tokenName: "olga" }]);
});

it("keeps nothing of one person once they sign out, and logs a colleague's answer under the colleague's name", async () => {
  const { sidecar, operator } = await setUp();
  await startApproval(operator, "r");
  const page = await openConsole(sidecar, "tasks?run=r&visit=1");
  await signIn(page, tokenOf("ann"));
  await page.getByLabel("Your name").fill("Ann Archer");
  await page.getByLabel("Note for the run's log").fill("Ann's note");
  await button(page, "Sign out").click();
  await page.getByLabel("Token").waitFor();
  expect(await page.evaluate("[localStorage.length, sessionStorage.length, location.hash]")).toEqual([0, 0, ""]);

  await signIn(page, tokenOf("bob"));
  await page.getByRole("link", { name: /^Tasks/ }).click();
  await page.getByRole("link", { name: /Approve the order/ }).click();
  await page.getByLabel("Yes").check();
  await button(page, "Send answer").click();
  await shows(page.getByRole("status"), "Your answer was recorded");
  expect(await eventsOf(operator, "r", "NODE_COMPLETED")).toContainEqual(
    expect.objectContaining({ actor: "bob", tokenName: "bob", reason: "" }),
  );
});
