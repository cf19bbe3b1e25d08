import { VIEWS, expect, figure, open, result, results, settled, test } from "./support.js";

const difficulty = (page) => page.getByRole("textbox", { name: "Difficulty" });
const picture = (page, id) => figure(page, id).locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("the landing page answers the worked example", async ({ page }) => {
  await open(page, "");
  await expect(page.getByText("The party loses about 1 fight in 9.")).toBeVisible();
  await expect(page.locator('output[name="win"]')).toHaveText("89%");
  const all = await results(page);
  expect(all.win).toBeCloseTo(0.89195, 6);
  expect(Object.keys(all)).toHaveLength(13);
  await expect(page.locator("canvas")).toHaveCount(8);
  await expect(page).toHaveTitle("4 characters against 1 foe at difficulty 0.7 (Deadly) · Oddsmith");
  expect(await page.evaluate(() => performance.getEntriesByName("compute").length)).toBe(1);
});

test("the landing page gives each view's question, until one is picked", async ({ page }) => {
  const question = (name) => page.getByRole("link", { name }).evaluate((link) => getComputedStyle(link, "::after").content);
  await open(page, "");
  await expect(page.getByRole("navigation").getByRole("link")).toHaveCount(VIEWS.length);
  expect(await question("Loot")).toContain("wait for a drop");
  await page.getByRole("link", { name: "Odds" }).click();
  await expect.poll(() => question("Loot")).toBe("none");
});

test("tiers compares the four tiers, and each CV can be edited", async ({ page }) => {
  await open(page, "#tiers");
  const all = await results(page);
  [0.216379, 0.15109, 0.05985, 0.000996].forEach((loss, tier) => expect(all[`loss_${tier + 1}`]).toBeCloseTo(loss, 5));
  expect(all.diff_for_risk_4).toBeCloseTo(0.837963, 5);
  await page.getByRole("textbox", { name: "Tier 4" }).fill("0,8");
  expect(await result(page, "loss_4")).toBe(all.loss_1);
  await expect(page).toHaveURL(/#tiers\?cv=0.8,0.6,0.4,0.8$/);
});

test("a slider moves its field, the answer, the chart and the address", async ({ page }) => {
  await open(page, "#odds");
  const before = await picture(page, "win-vs-difficulty");
  await page.getByRole("slider", { name: "Difficulty" }).fill("1");
  expect(await result(page, "win")).toBeCloseTo(0.494443, 6);
  await expect(difficulty(page)).toHaveValue("1");
  await expect(page).toHaveURL(/#odds\?diff=1$/);
  expect(await picture(page, "win-vs-difficulty")).not.toBe(before);
});

test("a chart that was out of sight catches up", async ({ page }) => {
  await open(page, "#odds?diff=0.9");
  const expected = await picture(page, "win-vs-length");
  await open(page, "#odds");
  await difficulty(page).fill("0.9");
  await expect.poll(() => picture(page, "win-vs-length")).toBe(expected);
});

for (const typed of ["70%", "0,7"]) {
  test(`${typed} typed in a field means 0.7`, async ({ page }) => {
    await open(page, "#odds?diff=1");
    await difficulty(page).clear();
    await difficulty(page).pressSequentially(typed);
    expect(await result(page, "win")).toBeCloseTo(0.89195, 6);
    await expect(difficulty(page)).toHaveValue(typed);
    await page.reload();
    await expect(difficulty(page)).toHaveValue(typed);
  });
}

for (const [link, cause] of [
  ["#odds?diff=abc", "abc"],
  ["#odds?diff=NaN", "NaN"],
  ["#odds?diff=1e999", "1e999"],
  ["#odds?npc_cv=-1", "npc_cv"],
  ["#odds?pcs=0", "pcs"],
  ["#odds?rounds=1e9", "rounds"],
  ["#odds?shift=9", "shift"],
  ["#odds?colour=red", "colour"],
  ["#nonsense", "nonsense"],
  ["#odds?pin=diff=abc", "pinned"],
  ["#odds?embed=nothing", "nothing"],
  ["#odds?embed=win-vs-difficulty&diff=abc", "abc"],
]) {
  test(`${link} names its cause`, async ({ page }) => {
    await open(page, link);
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.getByRole("alert")).toBeVisible();
  });
}

test("a bad entry keeps its text and the last good chart, dimmed", async ({ page }) => {
  await open(page, "#odds?colour=red&pcs=5");
  await page.getByRole("button", { name: "Remove it" }).click();
  const win = await result(page, "win");
  await difficulty(page).fill("lots");
  await expect(page.getByRole("alert")).toContainText("“lots” is not a number");
  await expect(difficulty(page)).toHaveValue("lots");
  await expect(figure(page, "win-vs-difficulty").locator("canvas")).toHaveCSS("opacity", "0.3");
  expect(await result(page, "win")).toBe(win);
  await difficulty(page).fill("0.5");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("edits share one history entry, and Back returns to them", async ({ page }) => {
  await open(page, "#odds");
  const entries = await page.evaluate(() => history.length);
  await page.getByRole("slider", { name: "Difficulty" }).focus();
  for (let step = 0; step < 30; step++) await page.keyboard.press("ArrowRight");
  await page.getByRole("link", { name: "Tiers" }).click();
  await expect(page.locator('output[name="loss_1"]')).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);
  await page.goBack();
  await expect(difficulty(page)).toHaveValue("1");
  expect(await result(page, "win")).toBeCloseTo(0.494443, 6);
  await page.getByRole("button", { name: "Ambush" }).click();
  await expect(page.getByRole("combobox", { name: "The foes act" })).toHaveValue("1");
  await page.goBack();
  await expect(page.getByRole("combobox", { name: "The foes act" })).toHaveValue("3");
});

test("editing the fragment updates the page, even the field being typed in", async ({ page }) => {
  await open(page, "#odds?diff=1");
  await difficulty(page).fill("0.2");
  await expect(page).toHaveURL(/diff=0.2/);
  await page.evaluate(() => (location.hash = "#odds?diff=1"));
  await expect(difficulty(page)).toHaveValue("1");
  expect(await result(page, "win")).toBeCloseTo(0.494443, 6);
});

test("the pointer, the arrow keys and the table read the same values", async ({ page }) => {
  await open(page, "#odds");
  const chart = figure(page, "win-vs-difficulty");
  await chart.locator("canvas").press("ArrowRight");
  await expect(chart.locator(".tooltip")).toHaveText("Difficulty 0.7Party wins 89%Party loses 11%");
  await chart.locator("canvas").press("ArrowRight");
  await expect(chart.locator(".tooltip")).toContainText("Difficulty 0.71");
  const { width } = await chart.locator("canvas").boundingBox();
  await chart.locator("canvas").hover({ position: { x: width - 2, y: 150 } });
  await expect(chart.locator(".tooltip")).toContainText("Difficulty 1.2");
  await chart.getByRole("button", { name: "Table" }).click();
  await expect(chart.getByRole("row", { name: /^0\.7 / })).toHaveText("0.789%11%");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, deviceScaleFactor: 3, hasTouch: true });

  test("a tap reads a value off a chart drawn in device pixels", async ({ page }) => {
    await open(page, "#odds");
    const chart = figure(page, "win-vs-difficulty");
    await chart.locator("canvas").tap();
    await expect(chart.locator(".tooltip")).toContainText("Party wins");
    expect(await chart.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(3);
  });
});

test("a pin stays as the inputs move, and travels in the link", async ({ page }) => {
  await open(page, "#odds?pcs=4&diff=0.7");
  await page.getByRole("button", { name: "Pin to compare" }).click();
  await page.getByRole("button", { name: "Tier 1" }).click();
  await settled(page);
  const difference = "Party loses: 11% → 22% (+10.8 points)";
  await expect(page.locator(".comparison")).toContainText(difference);
  await open(page, new URL(page.url()).hash);
  await expect(page.locator(".comparison")).toContainText(difference);
  await expect(figure(page, "win-vs-difficulty").getByText("Party loses (pinned)")).toBeVisible();
  await page.getByRole("button", { name: "Unpin" }).click();
  await expect(page.getByText("(pinned)")).toHaveCount(0);
});
