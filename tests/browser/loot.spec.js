import { test, expect, open, settled, result, results, estimate, figure } from "./support.js";
import { type } from "./typing.js";

const textbox = (page, name) => page.getByRole("textbox", { name });
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });

test("a link gives the first rule's waits", async ({ page }) => {
  await open(page, "#loot?p=10%&rule=hybrid,c:0.75&rule=independent");
  const found = await results(page);
  expect(found).toMatchObject({ gap_mean: 10, gap_p99: 17, gap_max: 25, first_max: 18, rate: 0.1 });
  expect(found.first_mean).toBeCloseTo(7.008, 3);
});

test("a rate is typed in words, and a bad one is named", async ({ page }) => {
  await open(page, "#loot");
  expect(await result(page, "gap_max")).toBe(Infinity);
  await textbox(page, "Drop rate").fill("1 in 100");
  expect(await result(page, "gap_p50")).toBe(69);
  await textbox(page, "Drop rate").fill("10");
  await expect(page.getByRole("alert")).toContainText("more than 100%");
  await expect(textbox(page, "Drop rate")).toHaveValue("10");
});

test("rules are added and swapped", async ({ page }) => {
  await open(page, "#loot?rule=hybrid,c:1");
  await type(page.getByRole("combobox", { name: "Add a rule" }), "soft");
  await page.keyboard.press("Enter");
  await expect(figure(page, "gap_table")).toContainText("Soft pity");
  await page.getByText("Change", { exact: true }).first().click();
  await page.getByRole("combobox", { name: "Rule", exact: true }).first().selectOption("deck");
  await expect.poll(() => result(page, "gap_max")).toBe(19);
});

test("the fair start reaches the code", async ({ page }) => {
  await open(page, "#loot?rule=hybrid");
  await page.getByRole("button", { name: "Start at −0.3" }).click();
  expect(await result(page, "first_mean")).toBeCloseTo(10.008, 3);
  await choose(page, "Language", "GDScript");
  await expect(page.locator("pre")).toContainText("var credit: int = -3");
});

test("re-rolling changes the strips and nothing else", async ({ page }) => {
  await open(page, "#loot");
  const strips = figure(page, "strips");
  await strips.getByRole("button", { name: "Table" }).click();
  const [before, figures] = [await strips.locator("tbody").textContent(), await results(page)];
  await page.getByRole("button", { name: "Re-roll" }).click();
  await expect(strips.locator("tbody")).not.toHaveText(before);
  expect(await results(page)).toEqual(figures);
});

test("a player asks from their current pity", async ({ page }) => {
  await open(page, "#loot?p=0.6%&rule=soft_pity,start:74,cap:90&dry=80");
  await choose(page, "Question", "What are my odds from my current pity?");
  await textbox(page, "Misses so far").fill("70");
  expect(await result(page, "pity_chance")).toBeCloseTo(0.44563, 5);
  await textbox(page, "Misses so far").fill("90");
  await expect(figure(page, "question")).toContainText("never lets a fresh player miss that often");
});

test("an item table gives true chances", async ({ page }) => {
  await open(page, "#loot");
  await page.getByRole("button", { name: "Start an item table" }).click();
  await textbox(page, "Weight").first().fill("30");
  expect(await result(page, "item_share_1")).toBeCloseTo(0.75, 12);
  expect(await result(page, "protected_mean")).toBeCloseTo(40, 9);
});

test("a simulated gap says so and gives its interval", async ({ page }) => {
  await open(page, "#loot?p=0.123456789&rule=hybrid");
  await settled(page);
  await expect(page.getByText("Simulated where an interval is shown")).toBeVisible();
  const { value, low, high } = await estimate(page, "gap_sd");
  expect(low).toBeLessThan(value);
  expect(high).toBeGreaterThan(value);
});

test("the keyboard alone adds one rule, however far down the list it goes", async ({ page }) => {
  await open(page, "#loot?rule=independent");
  const adder = page.getByRole("combobox", { name: "Add a rule" });
  await adder.focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(figure(page, "gap_table").locator("tbody tr")).toHaveText([/Independent/, /Dithering with resets/]);
  await expect(adder).toHaveValue("");
  await expect(adder).toBeFocused();
  await expect(page.getByText(/with dithering with resets, within/)).toBeVisible();
});

test("a rule changed with the arrow keys keeps its cap, and Back changes it back", async ({ page }) => {
  await open(page, "#loot?p=0.6%&rule=hard_pity");
  await type(textbox(page, "Cap"), "90");
  await page.locator("summary", { hasText: "Change" }).press("Enter");
  const rule = page.getByRole("combobox", { name: "Rule", exact: true });
  await rule.focus();
  for (const [key, title] of [["ArrowUp", "Pseudo-random distribution"], ["ArrowDown", "Hard pity"], ["ArrowDown", "Soft pity"]]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("group", { name: title, exact: true })).toBeVisible();
  }
  await expect(textbox(page, "Cap")).toHaveValue("90");
  await page.goBack();
  await expect(rule).toHaveValue("hard_pity");
  expect(await result(page, "gap_max")).toBe(90);
});

test("the code stays with the tuned rule when another is removed", async ({ page }) => {
  await open(page, "#loot");
  await choose(page, "Rule to tune", "Deck");
  await page.getByRole("button", { name: "Remove Dithering" }).press("Enter");
  await expect(figure(page, "gap_table")).not.toContainText("Dithering");
  await expect(page.locator("pre")).toContainText("Deck (n = 10)");
});

test("chances over 100% are refused at the item that tips them, in sight", async ({ page }) => {
  await open(page, "#loot?table=chances&item=A,weight:60%");
  await page.getByRole("button", { name: "Add an item" }).press("Enter");
  expect(await result(page, "item_chance_2")).toBe(0);
  const chance = page.getByRole("textbox", { name: "Chance", exact: true }).last();
  await type(chance, "50%");
  await expect(chance).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByRole("alert").filter({ hasText: "more than 100%" })).toBeInViewport();
  await type(chance, "5%");
  expect(await result(page, "item_chance_2")).toBe(0.05);
});

test("a link whose fault is among the results still offers the field", async ({ page }) => {
  await open(page, "#loot?ask=luck&runs=600&seen=700");
  await expect(page.getByRole("alert").filter({ hasText: "cannot give 700 drops" })).toBeInViewport();
  await type(textbox(page, "Drops seen"), "70");
  expect(await result(page, "luck_expected")).toBeCloseTo(60, 9);
});

test("the rate keeps its spelling, and its slider follows", async ({ page }) => {
  await open(page, "#loot");
  await type(textbox(page, "Drop rate"), "1 in 4");
  await expect(page.getByRole("slider", { name: "Drop rate" })).toHaveValue("0.25");
  await type(textbox(page, "Drop rate"), "2.9867%");
  await expect(page).toHaveURL(/p=2\.9867%25/);
});

test("a link to a question opens at its answer", async ({ page }) => {
  await open(page, "#loot?p=1/100&ask=target&target=50%");
  await expect(figure(page, "question")).toBeInViewport();
});
