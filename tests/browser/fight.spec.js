import { test, expect, open, settled, result, results, estimate, figure } from "./support.js";

const BOSS = `Bog King
Large giant, neutral evil
Armor Class 16 (natural armor)
Hit Points 136 (16d10 + 48)
Speed 30 ft.
STR DEX CON INT WIS CHA
20 (+5) 10 (+0) 16 (+3) 9 (-1) 12 (+1) 14 (+2)
Challenge 7 (2,900 XP)
Actions
Multiattack. The king makes two maul attacks.
Maul. Melee Weapon Attack: +8 to hit, reach 10 ft., one
target. Hit: 19 (4d6 + 5) bludgeoning damage.
Marsh Gas (Recharge 5-6). The king exhales gas in a 30-foot cone. Each
creature in that area must make a DC 14 Constitution saving throw, taking
28 (8d6) poison damage on a failed save, or half as much damage on a successful one.`;

const lastBox = (page, name) => page.getByRole("textbox", { name, exact: true }).last();

async function pick(page, search, words, option) {
  await page.getByRole("combobox", { name: search }).fill(words);
  await page.getByRole("option", { name: option }).and(page.locator("[role=option]")).first().click();
  await settled(page);
}

async function type(page, name, text) {
  await lastBox(page, name).fill(text);
  await settled(page);
}

test("a plain fight agrees with an independent simulator", async ({ page }) => {
  await open(page, "#fight?pc=4,hp:22,ac:15,init:2,hit:6,dmg:2d8+4&foe=2,ogre&foe=4,goblin&down=out");
  const { value, low, high } = await estimate(page, "wipe");
  expect(high - low).toBeLessThanOrEqual(0.01);
  expect(Math.abs(value - 0.40975)).toBeLessThan(high - low);
  expect(await result(page, "wipe_other_targeting")).toBeGreaterThan(0.56);
  await expect(page.getByText("There is no map")).toBeVisible();
  await page.getByText("Blow by blow").click();
  await page.getByText(/^An unlucky fight:/).click();
  await expect(page.getByText("A wipe in").last()).toBeVisible();
});

test("a monster is found by its type, and then solved for", async ({ page }) => {
  await open(page, "#fight?pc=4,level:3&foe=1,goblin");
  await pick(page, "Add a monster", "undead CR 1 gho", /^Ghoul/);
  expect(await result(page, "xp")).toBe(250);
  await page.getByRole("combobox", { name: "How many can they take?" }).selectOption({ label: "Ghoul" });
  expect(await result(page, "max_count")).toBe(3);
  await expect(figure(page, "wipe-vs-count")).toContainText("The party can take 3 × Ghoul");
});

test("a bad number is named, and what was typed stays", async ({ page }) => {
  await open(page, "#fight?foe=1,hp:30,ac:12,hit:4,dmg:1d6");
  await type(page, "Damage", "9999d9999");
  await expect(page.getByRole("alert")).toContainText("at most 1000 dice");
  await expect(lastBox(page, "Damage")).toHaveValue("9999d9999");
});

test("an edited stat block travels in the link", async ({ page }) => {
  await open(page, "#fight?pc=4,level:3&foe=1,ogre");
  await page.getByText("Edit", { exact: true }).last().click();
  const text = await lastBox(page, "Stat block").inputValue();
  await lastBox(page, "Stat block").fill(text.replaceAll("+6 to hit", "+14 to hit"));
  await lastBox(page, "Stat block").blur();
  await expect(page).toHaveURL(/custom-1.*data=/);
  await open(page, new URL(page.url()).hash);
  expect(await result(page, "foe_round_damage")).toBeCloseTo(0.95 * 13 + 0.05 * 9, 9);
});

test("the fight opens as a race", async ({ page }) => {
  await open(page, "#fight");
  await page.getByText("Damage in a round", { exact: true }).click();
  await page.getByText(/^Open in Odds/).click();
  await expect(page).toHaveURL(/#odds\?diff=/);
  expect(await result(page, "loss")).toBeGreaterThan(0);
});

test("an evening's preparation gives the same numbers in a fresh browser", async ({ page, stranger }) => {
  await open(page, "#fight?foe=4,goblin");
  await type(page, "How many", "8");
  await page.getByRole("textbox", { name: "How many" }).first().fill("1");
  await page.getByRole("textbox", { name: "Level" }).first().fill("5");
  await page.getByRole("combobox", { name: "Class" }).selectOption("fighter");
  for (const name of ["Cleric", "Rogue", "Wizard", "Paladin"]) await pick(page, "Add a character", name, new RegExp(`^${name}`));

  await page.getByText("A day of several fights").click();
  await pick(page, "Add a later fight", "ogre", /^Ogre\s*CR 2 giant/);
  await type(page, "How many", "3");
  await pick(page, "Add a later fight", "kobold", /^Kobold/);
  await type(page, "How many", "6");
  await page.getByText("Import your own", { exact: true }).click();
  await page.getByRole("textbox", { name: "Paste a stat block" }).fill(BOSS);
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(figure(page, "day-table")).toContainText("6 × Kobold and Bog King");

  const prepared = await results(page);
  expect(prepared.xp).toBe(8 * 50 + 3 * 450 + 6 * 25 + 2900);
  expect(prepared.death_pc_5).toBeGreaterThan(0);
  expect(prepared.resources_left_3).toBeLessThan(prepared.resources_left_1);
  await expect(page).toHaveURL(/data=/);

  await stranger.goto(page.url());
  await expect(figure(stranger, "day-risk")).toBeVisible();
  expect(await results(stranger)).toEqual(prepared);
});

test("a long list has every card, and each can be edited and removed", async ({ page }) => {
  await open(page, `#fight?${Array.from({ length: 100 }, (_, line) => `foe=1,rat,name:Rat${line}`).join("&")}&fights=100`);
  await page.getByRole("button", { name: "Remove Rat98" }).click();
  const last = page.getByRole("group", { name: "Rat99" });
  await last.getByText("Edit", { exact: true }).click();
  await last.getByRole("textbox", { name: "AC", exact: true }).fill("17");
  await expect(page).toHaveURL(/Rat97&foe=1,rat,name:Rat99,ac:17/);
});

/** Selects some words in a focused box, as a drag would. */
const select = (box, words) =>
  box.evaluate((area, words) => {
    const start = area.value.indexOf(words);
    area.setSelectionRange(start, start + words.length);
  }, words);

test("typing in a class's text keeps the focus, and a level then says whom it skips", async ({ page }) => {
  await open(page, "#fight?pc=1,fighter,level:3&pc=1,wizard,level:3&foe=1,ogre&fights=500");
  const wizard = page.getByRole("group", { name: "Wizard" });
  await wizard.getByText("Edit", { exact: true }).click();
  const text = wizard.getByRole("textbox", { name: "Stat block" });
  await text.focus();
  await select(text, (await text.inputValue()).match(/Hit Points .*/)[0]);
  await page.keyboard.type("Hit Points 67", { delay: 40 });
  await expect(wizard).toContainText("67 HP, 2014 rules");
  await expect(text).toBeFocused();

  await page.getByRole("combobox", { name: "Everyone’s level" }).selectOption("7");
  await expect(page).toHaveURL(/pc=1,fighter,level:7&pc=1,custom-1/);
  await expect(page.getByText("A level does not change the stat block of Wizard.").first()).toBeVisible();
});

test("a monster's id and its fight can be typed a key at a time", async ({ page }) => {
  await open(page, "#fight?foe=1,ogre&foe=1,rat&fights=200");
  await page.getByText("Edit", { exact: true }).last().click();
  for (const [name, keys] of [["Based on", "troll"], ["In fight", "12"]]) {
    await lastBox(page, name).selectText();
    await page.keyboard.type(keys, { delay: 60 });
  }
  await expect(page).toHaveURL(/foe=1,troll,fight:12/);
});

test("a rest outlasts the fight before it, and the removal can be undone", async ({ page }) => {
  await open(page, "#fight?pc=4,level:5&foe=6,orc&foe=3,ogre,fight:2&foe=2,troll,fight:3&rests=2&fights=200");
  await page.getByRole("button", { name: "Remove Fight 2: Ogre" }).press("Enter");
  await expect(page).toHaveURL(/foe=6,orc&foe=2,troll,fight:2&rests=1/);
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  await expect(page).toHaveURL(/foe=3,ogre,fight:2.*rests=2/);
  const rests = lastBox(page, "Short rests after fights");
  await rests.selectText();
  await page.keyboard.type("7");
  await expect(rests).toHaveAccessibleDescription(/there is no fight 7/);
  await expect(page.getByRole("alert")).toBeInViewport();
});

test("a change of edition says who stays behind", async ({ page }) => {
  await open(page, "#fight?foe=4,kobold&foe=1,drow&edition=2024&fights=200");
  await page.getByRole("button", { name: "Use the 2024 stat blocks" }).press("Enter");
  await expect(page.getByRole("group", { name: "Kobold Warrior" })).toContainText("2024 rules");
  await expect(page.getByText("No 2024 stat block is bundled for Drow").first()).toBeVisible();
});

test("a link to a question opens at its answer", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, "#fight?pc=4,level:3&foe=4,ghoul&solve=1");
  await expect(figure(page, "wipe-vs-count")).toBeInViewport();
});
