// What every browser test starts from.
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

export { expect };

const registry = await readFile(new URL("../../src/views/mod.rs", import.meta.url), "utf8");
export const VIEWS = [...registry.matchAll(/^ +(\w+) in \w+, "/gm)].map(([, id]) => id);

export const test = base.extend({
  /** The built site, under a sub-path. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  /** Any uncaught error, in any page, frame or context, fails the test. */
  pageErrors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("weberror", (thrown) => errors.push(thrown.error().message));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  /** Someone else's browser, with nothing stored. */
  stranger: async ({ browser, baseURL, pageErrors }, use) => {
    const context = await browser.newContext({ baseURL, serviceWorkers: "block" });
    context.on("weberror", (thrown) => pageErrors.push(thrown.error().message));
    await use(await context.newPage());
    await context.close();
  },
});

/** Waits until the results in a page or a frame are final. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false", { timeout: 60_000 });
}

/** Loads a link afresh, such as `#odds?diff=1`. */
export async function open(page, fragment) {
  await page.goto("about:blank");
  await page.goto(`./${fragment}`);
  await settled(page);
}

/** A named result at full precision, with its interval if it is an estimate. */
export async function estimate(page, name) {
  const { value, low, high } = await page.locator(`output[name="${name}"]`).evaluate((output) => ({ ...output.dataset }));
  return { value: Number(value), low: Number(low), high: Number(high) };
}

export async function result(page, name) {
  await settled(page);
  return (await estimate(page, name)).value;
}

/** Every named result. */
export async function results(page) {
  await settled(page);
  return page.evaluate(() => Object.fromEntries([...document.querySelectorAll("output")].map(({ name, dataset }) => [name, Number(dataset.value)])));
}

export const figure = (page, id) => page.locator(`[data-figure="${id}"]`);

/** Clicks a button, and gives the name and the bytes of what it saved. */
export async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}
