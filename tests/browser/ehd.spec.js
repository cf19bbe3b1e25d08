import { expect, estimate, figure, open, result, settled, test } from "./support.js";
import { type } from "./typing.js";

async function pick(page, label, typed, option) {
  await page.getByRole("combobox", { name: label, exact: true }).fill(typed);
  await page.getByRole("option", { name: option }).first().click();
}

test("a link gives the article's red dragon", async ({ page }) => {
  await open(page, "#ehd?monster=red-dragon&rules=2018");
  expect(Math.abs((await result(page, "ehd")) / 27 - 1)).toBeLessThan(0.05);
  const smooth = await estimate(page, "ehd_smooth");
  expect(smooth.low).toBeLessThan(smooth.value);
  expect(smooth.high).toBeGreaterThan(smooth.value);
  await expect(figure(page, "efhd-by-level")).toContainText("less dangerous");
  await expect(figure(page, "win-map")).toBeVisible();
});

test("unbeatable levels are infinite, and the rating is not", async ({ page }) => {
  await open(page, "#ehd?monster=iron-golem");
  expect(await result(page, "ef_1")).toBe(Infinity);
  expect(await result(page, "ehd")).toBeLessThan(Infinity);
});

test("a referee picks a monster, toughens it and plans an encounter", async ({ page }) => {
  await open(page, "#ehd");
  await pick(page, "Monster", "troll", /Troll/);
  await expect(page.getByRole("textbox", { name: "Hit dice" })).toHaveValue("6+3");
  await expect(page.getByText("(not modelled): Return from death")).toBeVisible();
  const plain = await result(page, "ehd_smooth");

  await pick(page, "Add an ability", "paralys", /Paralysis.*unless the victim saves/);
  await expect(page.getByRole("textbox", { name: "Special abilities" })).toHaveValue(/Paralysis/);
  expect(await result(page, "ehd_smooth")).toBeGreaterThan(plain);

  await page.getByRole("button", { name: "How many to use" }).click();
  expect(await result(page, "even_12")).toBeGreaterThan(await result(page, "safe_12"));
  await page.getByRole("button", { name: "One matchup" }).click();
  await settled(page);
  await page.getByText("A sample fight, blow by blow").click();
  await expect(page.getByText(/Victory for/)).toBeVisible();
});

test("a bad entry keeps what was typed, and can be mended", async ({ page }) => {
  await open(page, "#ehd");
  const hitDice = page.getByRole("textbox", { name: "Hit dice" });
  await hitDice.fill("4d");
  await hitDice.blur();
  await expect(page.getByRole("alert").filter({ hasText: "is not hit dice" })).toBeVisible();
  await expect(hitDice).toHaveValue("4d");
  await hitDice.fill("9");
  expect(await result(page, "ehd")).toBeGreaterThan(5);
});

test("a foe joins a mixed encounter", async ({ page }) => {
  await open(page, "#ehd?pc=4,level:3&foe=2,ogre");
  const before = await result(page, "foes_win");
  await pick(page, "Add a foe", "owl bear", /Owl Bear/);
  await expect(figure(page, "encounter")).toContainText("Owl Bear");
  expect(await result(page, "foes_win")).toBeGreaterThan(before);
});

test("given figures are averaged", async ({ page }) => {
  await open(page, "#ehd?ef=inf,6,4,3,12/5,2,12/7,1.5,4/3,1.2,12/11,1");
  expect(await result(page, "ehd")).toBeCloseTo(144 / 11, 9);
});

const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");

test("a mixed encounter lends its party to a matchup, and comes back whole", async ({ page }) => {
  await open(page, "#ehd?pc=4,level:3&foe=2,wolf");
  await type(textbox(page, "How many").first(), "6");
  await type(textbox(page, "Level"), "5");
  await type(textbox(page, "How many").last(), "11");
  await press(page, "One matchup");
  await expect(page.getByText(/Against 6 fighters of level 5/).first()).toBeVisible();
  await press(page, "Mixed encounter");
  await expect(textbox(page, "How many").last()).toHaveValue("11");
  expect(await result(page, "party_levels")).toBe(30);
});

test("picking a monster over a typed one can be undone", async ({ page }) => {
  await open(page, "#ehd");
  await type(textbox(page, "Name"), "Bog Hag");
  await type(textbox(page, "Hit dice"), "6+1");
  await type(page.getByRole("combobox", { name: "Monster", exact: true }), "wolf");
  await page.keyboard.press("Enter");
  await expect(textbox(page, "Hit dice")).toHaveValue("2+2");
  await press(page, "Undo");
  await expect(textbox(page, "Name")).toHaveValue("Bog Hag");
  await expect(textbox(page, "Hit dice")).toHaveValue("6+1");
});

test("twelve figures are typed without losing the box", async ({ page }) => {
  await open(page, "#ehd");
  await page.locator("summary", { hasText: "Average your own figures" }).press("Enter");
  await type(textbox(page, "Equated fighters, levels 1 to 12"), "12,6,4,3,12/5,2,12/7,1.5,4/3,1.2,12/11,1");
  expect(await result(page, "ehd")).toBeCloseTo(12, 9);
});

test("a link to a question opens at its answer on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "#ehd?monster=ogre&party=5");
  await expect(figure(page, "how-many")).toBeInViewport();
});
