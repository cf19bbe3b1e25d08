import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { test, expect, open, settled, result, figure, download } from "./support.js";

const sample = (format) => readFile(new URL(`../fifth/files/bog-queen-${format}`, import.meta.url), "utf8");

async function openFile(page, name, text) {
  await page.getByLabel("Or open a file", { exact: true }).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await settled(page);
}

async function pick(page, label, text) {
  await page.getByRole("combobox", { name: label }).fill(text);
  await page.getByRole("option", { name: text }).first().click();
  await settled(page);
}

test("an imported monster is shown beside its reading, and can be corrected", async ({ page }) => {
  await open(page, "#fight?pc=4,level:5&foe=1,rat");
  await page.getByText("Import your own").click();
  await page.getByRole("textbox", { name: "Paste a stat block" }).fill(await sample("v3.md"));
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByRole("row", { name: /^Claw/ })).toContainText("+7 to hit; 1d6+4 slashing");
  const before = await result(page, "wipe");
  await page.getByText("Edit", { exact: true }).last().click();
  const text = page.getByRole("textbox", { name: "Stat block", exact: true }).last();
  await text.fill((await text.inputValue()).replace("1d6 + 4", "4d6 + 4"));
  await expect(page.getByRole("row", { name: /^Claw/ })).toContainText("4d6+4 slashing");
  expect(await result(page, "wipe")).toBeGreaterThan(before);
});

test("a creature that is removed leaves the link", async ({ page }) => {
  await open(page, "#fight?foe=1,ogre");
  await page.getByText("Import your own", { exact: true }).click();
  await page.getByLabel("Paste a stat block").first().fill("Secret Boss\nAC 11\nHP 32\nMace. Melee Attack Roll: +4. Hit: 1d6+2 damage.");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page).toHaveURL(/data=/);
  await page.getByRole("button", { name: "Remove Secret Boss" }).click();
  await expect(page).not.toHaveURL(/data=|custom/);
  await expect(page).toHaveURL(/foe=1,ogre/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("garbage and a truncated file each get a message", async ({ page }) => {
  await open(page, "#fight");
  await openFile(page, "diary.txt", "Dear diary");
  await expect(page.getByRole("alert").filter({ hasText: "no stat block was found" })).toBeVisible();
  await openFile(page, "half.json", (await sample("5etools.json")).slice(0, 500));
  await expect(page.getByRole("alert").filter({ hasText: "cut short" })).toBeVisible();
});

test("2,000 monsters are saved, and are there after a reload", async ({ page }) => {
  const [queen] = JSON.parse(await sample("5e-bits.json"));
  await open(page, "#fight");
  await openFile(page, "marsh.json", JSON.stringify(Array.from({ length: 2000 }, (_, index) => ({ ...queen, name: `Queen ${index}` }))));
  await expect(page.getByText("2,000 stat blocks").first()).toBeVisible();
  await open(page, "#fight");
  await pick(page, "Add one of your own", "Queen 1999");
  await expect(page.getByText("How Queen 1999 was read")).toBeVisible();
});

test("a saved party reaches a second tab, and a fresh browser through its export", async ({ page, context }) => {
  await open(page, "#fight?pc=1,wizard,level:7&pc=2,rogue,level:7&party=Tuesday");
  const other = await context.newPage();
  await open(other, "#fight");
  await page.getByRole("button", { name: "Save this party" }).click();
  const { name, bytes } = await download(page, page.getByRole("button", { name: "Download all" }));
  await other.getByText("Save and load").click();
  await pick(other, "Load a party", "Tuesday");
  await expect(other).toHaveURL(/pc=1,wizard,level:7&pc=2,rogue,level:7/);

  await page.evaluate(() => localStorage.clear());
  await open(page, "#fight");
  await openFile(page, name, bytes);
  await expect(page.getByText("Saved “Tuesday”")).toBeVisible();
});

test("a full store says so", async ({ page }) => {
  await open(page, "#fight");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.getByText("Save and load").click();
  await page.getByRole("button", { name: "Save this party" }).click();
  await expect(page.getByRole("alert").filter({ hasText: /full/ })).toBeVisible();
});

test("a foe is rated beside its printed CR", async ({ page }) => {
  await open(page, "#fight?foe=1,troll");
  await page.getByRole("combobox", { name: "What is it really worth?" }).selectOption("1");
  await expect(figure(page, "worth")).toBeVisible();
  expect(await result(page, "printed_cr")).toBe(5);
  expect(Math.abs((await result(page, "worth_cr")) - 5)).toBeLessThanOrEqual(1);
});

const KNELL = `Knell
AC 15
HP 60
STR 10 DEX 10 CON 10 INT 10 WIS 10 CHA 10
Challenge 9
Actions
Tap. Melee Attack Roll: +2. Hit: 2 (1d4) bludgeoning damage.
Toll. Whoever counted the chimes aloud forfeits 42 (12d6) necrotic damage per regret.`;

test("an unread threat is said first, on the page and in an embed", async ({ page }) => {
  await open(page, "#fight?pc=4,level:5&foe=1,rat");
  await page.getByText("Import your own", { exact: true }).click();
  await page.getByRole("textbox", { name: "Paste a stat block" }).pressSequentially(KNELL);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const warning = /^The main threat of Knell \(Toll\) is not simulated/;
  await expect(page.getByText(warning).first()).toBeVisible();
  await expect(page.getByText("Nobody died")).toHaveCount(0);
  await expect(page.getByRole("row", { name: /^Toll/ })).toContainText("Not read");
  expect(await result(page, "left_out")).toBe(1);

  await expect(page).toHaveURL(/data=2\./);
  await open(page, `${new URL(page.url()).hash}&embed=characters`);
  await expect(page.getByText(warning)).toBeVisible();
});

test("a boss is saved with its boxes", async ({ page }) => {
  await open(page, "#fight?pc=4,level:3&foe=1,ogre&fights=2000");
  await page.getByText("Edit", { exact: true }).last().click();
  await page.getByRole("textbox", { name: "HP", exact: true }).last().pressSequentially("150");
  const wipe = await result(page, "wipe");
  await page.getByText("Save and load").click();
  await page.getByRole("button", { name: "Save Ogre" }).press("Enter");
  await expect(page.getByText("Saved “Ogre”")).toBeVisible();

  await open(page, "#fight?pc=4,level:3&foe=1,rat&fights=2000");
  await pick(page, "Add one of your own", "Ogre");
  await page.getByRole("button", { name: "Remove Rat" }).click();
  await expect(page).toHaveURL(/3&foe=1,ogre,hp:150/);
  expect(await result(page, "wipe")).toBe(wipe);
});

const released = (name) => new URL(`../fifth/own/version-1/${name}`, import.meta.url);

test("what version 1 shared, stored and exported still opens", async ({ page }) => {
  const [emissary] = (await readFile(released("links.txt"), "utf8")).split("\n");
  await open(page, emissary);
  expect(await result(page, "xp")).toBe(2910);

  const stored = JSON.parse(await readFile(released("stored.json"), "utf8"));
  await page.evaluate((stored) => {
    for (const [name, text] of Object.entries(stored)) localStorage.setItem(`oddsmith/fifth/${name}`, text);
  }, stored);
  await open(page, "#fight");
  await page.getByText("Save and load").click();
  await pick(page, "Load a party", "Tuesday");
  await expect(page.getByRole("group", { name: "Ysolde" })).toContainText("67 HP");

  await page.evaluate(() => localStorage.clear());
  await open(page, "#fight");
  await page.getByLabel("Or open a file", { exact: true }).setInputFiles(fileURLToPath(released("backup.json")));
  await pick(page, "Add one of your own", "Cinder Newt");
  await expect(page.getByRole("group", { name: "Cinder Newt", exact: true })).toContainText("9 HP");
});

test("a shared creature fights without the reader", async ({ page, stranger }) => {
  await open(page, "#fight?pc=1,wizard,level:5&foe=1,rat&fights=500");
  await openFile(page, "queen.txt", await sample("2014.txt"));
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page).toHaveURL(/data=2\.[\w-]+$/);
  const fetched = [];
  stranger.on("request", (request) => fetched.push(request.url()));
  await stranger.goto(`${page.url()}&embed=characters`);
  expect(await result(stranger, "damage_mean")).toBe(await result(page, "damage_mean"));
  expect(fetched.filter((url) => url.includes("fifth_reader"))).toEqual([]);
});

test("a card's text arrives with the reader when its fold is opened", async ({ page, site }) => {
  await open(page, "#fight?foe=1,ogre");
  expect(site.requests.filter((file) => file.includes("fifth_reader"))).toEqual([]);
  await page.getByRole("group", { name: "Ogre" }).getByText("Edit", { exact: true }).click();
  await expect(page.getByRole("textbox", { name: "Stat block", exact: true })).toHaveValue(/Greatclub/);
});
