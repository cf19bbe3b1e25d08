import { expect, open, result, results, settled, test } from "./support.js";

const FIGHT = "#fight?pc=4,level:3&foe=2,ogre&seed=3";
const LONG_FIGHT = "#fight?pc=20,level:10&foe=20,troll&fights=2000000";

const withCores = (page, value) => page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }), value);

for (const link of [FIGHT, "#ehd?monster=vampire"]) {
  test(`${link} gives the same numbers on one core, on five and with no workers`, async ({ page }) => {
    await withCores(page, 1);
    await open(page, link);
    const expected = await results(page);
    expect(page.workers()).toHaveLength(1);
    await withCores(page, 5);
    await open(page, link);
    expect(await results(page)).toEqual(expected);
    await page.route("**/worker.js", (route) => route.abort());
    await open(page, link);
    expect(await results(page)).toEqual(expected);
  });
}

test("long work shows its answer so far, and can be stopped", async ({ page }) => {
  await page.goto(LONG_FIGHT);
  await expect(page.locator('output[name="wipe"]')).toBeVisible();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
  await page.getByRole("button", { name: "Stop" }).click();
  await settled(page);
  await expect(page.getByText("Stopped early")).toBeVisible();
  await expect(page.locator('output[name="wipe"]')).toHaveAttribute("data-low", /\d/);
});

test("a new input drops the stale work", async ({ page }) => {
  await open(page, FIGHT);
  const expected = await results(page);
  await page.goto(LONG_FIGHT);
  await expect(page.getByRole("button", { name: "Stop" })).toBeVisible();
  await page.goto(FIGHT);
  expect(await results(page)).toEqual(expected);
});

test("a worker that dies is reported and replaced, and the answer is whole", async ({ page, pageErrors }) => {
  await open(page, FIGHT);
  const expected = await result(page, "wipe");
  await open(page, "#fight");
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of luck");
    };
  });
  await page.goto(FIGHT);
  expect(await result(page, "wipe")).toBe(expected);
  await expect(page.getByRole("alert")).toContainText(/A worker died \(.*out of luck\) and was replaced/);
  expect(pageErrors.splice(0).filter((message) => !message.includes("out of luck"))).toEqual([]);
});

test("a view that cannot be fetched says so, and loads on the next try", async ({ page }) => {
  await page.route("**/loot_bg.wasm", (route) => route.abort(), { times: 1 });
  await open(page, "#loot");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.getByRole("link", { name: "Loot" }).click();
  expect(await result(page, "gap_mean")).toBeCloseTo(10, 6);
});
