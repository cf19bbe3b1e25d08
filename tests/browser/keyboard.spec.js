// The main job of each view, with no pointer.
import { expect, open, result, settled, test } from "./support.js";

/** Presses Tab until the control has the focus. */
async function tabTo(page, control) {
  for (let presses = 0; presses < 200; presses++) {
    if (await control.evaluate((control) => control === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${control}`);
}

async function type(page, control, text, ...keys) {
  await tabTo(page, control);
  await page.keyboard.type(text);
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

const box = (page, name) => page.getByRole("textbox", { name }).first();
const list = (page, name) => page.getByRole("combobox", { name, exact: true }).first();

test("odds and tiers", async ({ page }) => {
  await open(page, "#odds");
  await type(page, box(page, "Difficulty"), "1");
  expect(await result(page, "win")).toBeCloseTo(0.494443, 6);
  await type(page, page.getByRole("link", { name: "Tiers" }), "", "Enter");
  await type(page, box(page, "Tier 4"), "0.8");
  expect(await result(page, "loss_4")).toBeCloseTo(0.216379, 5);
});

test("fight: add a monster, remove another, and undo that", async ({ page }) => {
  await open(page, "#fight?pc=4,level:3&foe=1,ogre");
  await type(page, list(page, "Add a monster"), "gob", "Enter");
  await expect(page).toHaveURL(/foe=1,ogre&foe=1,goblin$/);
  await type(page, page.getByRole("button", { name: "Remove Ogre" }), "", "Enter");
  await expect(page).toHaveURL(/level:3&foe=1,goblin$/);
  await page.keyboard.press("Control+z");
  await expect(page).toHaveURL(/foe=1,ogre&foe=1,goblin$/);
  expect(await result(page, "xp")).toBe(500);
});

test("ehd: the keys of a search box", async ({ page }) => {
  await open(page, "#ehd");
  const monster = list(page, "Monster");
  await type(page, monster, "troll", "Escape");
  await expect(monster).toHaveValue("Ogre");
  await page.keyboard.press("ArrowDown");
  await expect(monster).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("Control+a");
  await type(page, monster, "red dragon", "Enter");
  await expect(monster).toHaveValue("Red Dragon");
  expect(await result(page, "ehd")).toBeGreaterThan(20);
});

test("bestiary: import a list, and open one of its monsters", async ({ page }) => {
  await open(page, "#bestiary?list=article");
  await tabTo(page, page.getByLabel("Import a list"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Space")]);
  await chooser.setFiles({ name: "fen.csv", mimeType: "text/csv", buffer: Buffer.from("Monster,AC,HD,Atk,Dam\nFen Lurker,5,4+1,1,1d6+2\n") });
  const link = page.getByRole("link", { name: "Fen Lurker" });
  await expect(link).toBeVisible();
  await settled(page);
  await type(page, link, "", "Enter");
  expect(await result(page, "ehd")).toBeGreaterThan(3);
});

test("loot: set a rate and add a rule", async ({ page }) => {
  await open(page, "#loot?rule=independent");
  await type(page, box(page, "Drop rate"), "1 in 128");
  expect(await result(page, "gap_mean")).toBeCloseTo(128, 6);
  await type(page, list(page, "Add a rule"), "hard", "Enter");
  await expect(page).toHaveURL(/rule=independent&rule=hard_pity(&|$)/);
});
