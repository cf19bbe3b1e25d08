// Nothing that the user entered is lost, and nothing misleads them.
import { download, expect, figure, open, result, settled, test } from "./support.js";

const box = (page, name) => page.getByRole("textbox", { name });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const LIST = { name: "fen.csv", mimeType: "text/csv", buffer: Buffer.from("Monster,AC,HD,Atk,Dam\nFen Lurker,5,4+1,1,1d6+2\n") };

test("a pin and an unsent paste survive a visit to another view", async ({ page }) => {
  await open(page, "#odds");
  await button(page, "Pin to compare").dblclick();
  await page.getByRole("link", { name: "Fight" }).click();
  await page.getByText("Import your own").click();
  await box(page, "Paste a stat block").pressSequentially("Half a block");
  await page.getByRole("link", { name: "Odds" }).click();
  await expect(button(page, "Unpin")).toBeVisible();
  await page.getByRole("link", { name: "Fight" }).click();
  await page.getByText("Import your own").click();
  await expect(box(page, "Paste a stat block")).toHaveValue("Half a block");
});

test("a reload straight after typing or dragging keeps the edit", async ({ page }) => {
  await open(page, "#odds");
  await box(page, "Difficulty").fill("0.5");
  await box(page, "Difficulty").fill("0.55");
  await page.reload();
  await expect(box(page, "Difficulty")).toHaveValue("0.55");
  const { x, y, width } = await page.getByRole("slider", { name: "Difficulty" }).boundingBox();
  await page.mouse.move(x + 5, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 20, y + 10, { steps: 60 });
  await page.mouse.up();
  await page.reload();
  await expect(box(page, "Difficulty")).toHaveValue("1.2");
});

test("removing a stored list can be undone, even after other edits", async ({ page }) => {
  await open(page, "#bestiary?list=article");
  await page.getByLabel("Import a list").setInputFiles(LIST);
  await expect(page.getByRole("link", { name: "Fen Lurker" })).toBeVisible();
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  await button(page, "Remove").click();
  await expect.poll(stored).toEqual({});
  await page.getByRole("link", { name: "Odds" }).click();
  await button(page, "Undo").click();
  expect(await stored()).toEqual(before);
});

test("a double click removes one card, and Undo brings it back", async ({ page }) => {
  await open(page, "#loot?rule=independent&rule=dither&rule=deck");
  await button(page, "Remove Independent rolls").dblclick();
  await expect(page).toHaveURL(/#loot\?rule=dither&rule=deck$/);
  await button(page, "Undo").click();
  await expect(page).toHaveURL(/#loot\?rule=independent&rule=dither&rule=deck$/);
});

test("saving in another tab shows here, and starts no work again", async ({ page, context }) => {
  await open(page, "#bestiary?list=article");
  const other = await context.newPage();
  await open(other, "#bestiary?list=article");
  await other.getByLabel("Import a list").setInputFiles(LIST);
  await expect(page.getByText("Your lists")).toBeVisible();
  await settled(page);
  expect(await page.evaluate(() => performance.getEntriesByName("compute").length)).toBe(1);
});

test("a failed import takes the place of the last one's notice", async ({ page }) => {
  await open(page, "#bestiary?list=article");
  await page.getByLabel("Import a list").setInputFiles(LIST);
  await expect(page.getByText("Imported 1 monster")).toBeVisible();
  await page.getByLabel("Import a list").setInputFiles({ ...LIST, buffer: Buffer.from([80, 75, 3, 4, 0, 0, 200]) });
  await expect(page.getByRole("alert")).toContainText("not plain text");
  await expect(page.getByText("Imported 1 monster")).toHaveCount(0);
});

test("the decoder loads only when a file is opened", async ({ page, site }) => {
  await open(page, "#bestiary?list=article");
  const hasLoaded = () => site.requests.some((file) => file.endsWith("text_bg.wasm"));
  expect(hasLoaded()).toBe(false);
  await page.getByLabel("Import a list").setInputFiles({ ...LIST, buffer: Buffer.from("Monster,AC,HD,Atk,Dam\nBête écarlate,5,4,1,1d6\n", "latin1") });
  await expect(page.getByRole("link", { name: "Bête écarlate" })).toBeVisible();
  expect(hasLoaded()).toBe(true);
});

test("foes who act last still do in a party of another size", async ({ page }) => {
  await open(page, "#odds?slot=5");
  for (const size of ["6", "2"]) {
    await box(page, "Party size").fill(size);
    await settled(page);
    await expect(page.getByRole("combobox", { name: "The foes act" }).locator(":checked")).toHaveText("last");
  }
});

test("a problem that is out of sight comes into view, and the old results say what they are", async ({ page }) => {
  await open(page, "#loot?item=Boots,weight:10&item=Helm,weight:3");
  await page.getByRole("combobox", { name: "The numbers are" }).selectOption("chances");
  await expect(page.getByRole("alert").first()).toBeInViewport();
  await expect(page.getByText("Results are out of date")).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByText("Results are out of date")).toHaveCount(0);
});

test("a link opens after a sentence or a page has had it, and a slip in a key can be mended", async ({ page }) => {
  await open(page, "#odds?pcs=4&amp;diff=1).");
  expect(await result(page, "win")).toBeCloseTo(0.494443, 6);
  await expect(page).toHaveURL(/#odds\?pcs=4&diff=1\.?$/);
  await open(page, "#fight?pc=4,level:5&foes=2,troll");
  await button(page, "Read it as “foe”").click();
  expect(await result(page, "xp")).toBe(3600);
});

test("a value inside a fold shows on the page, in a picture and in an embed", async ({ page }) => {
  await open(page, "#odds?shift=0.15");
  await expect(box(page, "Shift the bands")).toBeVisible();
  await figure(page, "felt-difficulty").getByRole("button", { name: "Download" }).click();
  expect(String((await download(page, page.getByRole("button", { name: "SVG" }))).bytes)).toContain("Shift the bands: 0.15");
  await open(page, "#odds?shift=0.15&embed=felt-difficulty");
  await expect(page.getByText("Shift the bands: 0.15")).toBeVisible();
  await open(page, "#fight?foe=1,ogre,hp:70");
  await expect(page.locator("[data-target='foe 0 hp'] input, summary:has-text('70')").first()).toBeVisible();
});

test("a dialog stays open after a double click, and “Copied.” goes when the text changes", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await open(page, "#odds");
  await figure(page, "win-vs-difficulty").getByRole("button", { name: "Embed" }).dblclick();
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator(".preview iframe").contentFrame().locator("canvas")).toBeVisible();
  await dialog.getByRole("button", { name: "Copy" }).first().click();
  await expect(dialog.getByText("Copied.")).toBeVisible();
  await dialog.getByLabel("Theme").selectOption("dark");
  await expect(dialog.getByText("Copied.")).toHaveCount(0);
});

test("Share warns of a link too long for a chat message", async ({ page }) => {
  await open(page, `#loot?${Array.from({ length: 8 }, (_, item) => `item=${"é".repeat(50)}${item}`).join("&")}`);
  await button(page, "Share").first().click();
  await expect(page.getByRole("dialog")).toContainText("too long for a chat message");
});

test("the comparison sees a change that leaves the headline alone", async ({ page }) => {
  await open(page, "#tiers?pin=&risk=0.1");
  await expect(page.locator(".comparison")).toContainText("Tier 1 difficulty");
});

test("a rate is shown whole and as it was typed, with its slider at its place", async ({ page }) => {
  await open(page, "#loot?p=1%20in%205,000");
  const rate = box(page, "Drop rate");
  expect(await rate.evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);
  await rate.fill("2.9867%");
  await page.reload();
  await expect(rate).toHaveValue("2.9867%");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true });

  test("each field asks for the keys that it takes", async ({ page }) => {
    await open(page, "#fight");
    await expect(box(page, "How many").first()).toHaveAttribute("inputmode", "numeric");
    await open(page, "#loot");
    await expect(box(page, "Drop rate")).not.toHaveAttribute("inputmode");
  });

  test("a slider stays under the finger as the sentence above it rewraps", async ({ page }) => {
    await open(page, "#tiers?diff=0.2");
    const slider = page.getByRole("slider", { name: "Difficulty" });
    const { x, y, width } = await slider.boundingBox();
    await page.mouse.move(x + 45, y + 10);
    await page.mouse.down();
    for (const share of [0.3, 0.5, 0.7, 0.85, 1, 0.6, 0.1, 0]) {
      await page.mouse.move(x + share * width, y + 10);
      await settled(page);
      await expect.poll(async () => Math.abs((await slider.boundingBox()).y - y)).toBeLessThan(1.5);
    }
  });

  test("a table says when it has more columns", async ({ page }) => {
    await open(page, "#bestiary?list=article");
    await expect(page.getByText("Scroll sideways").locator("visible=true").first()).toBeVisible();
  });
});

test("Ctrl+Z undoes removals one by one, and leaves typing alone", async ({ page }) => {
  await open(page, "#loot?rule=independent&rule=dither&rule=deck");
  await box(page, "Drop rate").selectText();
  await page.keyboard.type("3%");
  for (const rule of ["Dithering", "Deck"]) await button(page, `Remove ${rule}`).click();
  await expect(page.getByText("Removed Deck.")).toBeVisible();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Control+z");
  await expect(page).toHaveURL(/rule=independent&rule=dither&rule=deck&p=3%25$/);
  await expect(box(page, "Drop rate")).toHaveValue("3%");
});

test("a later notice does not hide the way back to a removed list", async ({ page }) => {
  await open(page, "#bestiary?list=article");
  await page.getByLabel("Import a list").setInputFiles(LIST);
  await button(page, "Remove").click();
  await page.getByLabel("Import a list").setInputFiles({ ...LIST, name: "moor.csv" });
  await page.locator(".notice", { hasText: "moor.csv" }).getByRole("button", { name: "Dismiss" }).click();
  await page.locator(".notice", { hasText: "Removed" }).getByRole("button", { name: "Undo" }).click();
  await expect(button(page, "Remove")).toHaveCount(2);
});

test("old results cannot be copied, and “Show why” opens the fold that holds the cause", async ({ page }) => {
  await open(page, "#loot?rule=hybrid,p:0.2");
  await page.getByText("Change", { exact: true }).click();
  await box(page, "Own rate").fill("abc");
  await expect(button(page, "Copy")).toBeDisabled();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByText("Change", { exact: true }).click();
  await button(page, "Show why").click();
  await expect(box(page, "Own rate")).toBeFocused();
});

test("an embed states its inputs, and a picture its caveats", async ({ page }) => {
  await open(page, "#odds?embed=win-vs-difficulty&pcs=8&npc_cv=1.2");
  await expect(page.getByText(/8 characters.*foes’ CV 1\.2/)).toBeVisible();
  await open(page, "#ehd?monster=ogre&special=Poisen");
  await button(page, "Download").first().click();
  expect(String((await download(page, page.getByRole("button", { name: "SVG" }))).bytes)).toContain("check its spelling");
});
