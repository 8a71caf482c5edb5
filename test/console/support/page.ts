import { chromium } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";

/** Opens the console at `route`. The test fails if the page throws, breaks its policy or asks anything of another origin. */
export async function openConsole({ httpUrl }, route = "", options = {}) {
  const browser = await chromium.connect(inject("browserUrl"));
  // The certificate of a sidecar that serves TLS is its own authority.
  const page = await browser.newPage({ ignoreHTTPSErrors: true, ...options });
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(httpUrl) || faults.push(request.url()));
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${httpUrl}/#/${route}`);
  return page;
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** Waits until the element shows the text. */
export const shows = (locator, text) => expect.poll(() => locator.innerText()).toContain(text);

/** Opens an action's dialog and fills it in. Gives the button that confirms it. */
export async function prepare(page, label, reason = "paged at three") {
  await button(page, `${label}…`).first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Reason").fill(reason);
  await dialog.getByLabel("Your name").fill("ann");
  return button(dialog, label);
}
