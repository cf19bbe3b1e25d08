import { readFile } from "node:fs/promises";
import { download, expect, open, result, settled, test } from "./support.js";

const LIST = [
  "Monster;AC;HD;Atk;Dam;EHD;Special",
  "<i>Bog Imp</i>;7;1/2;1;1d3;1;-",
  "Mire Crab;3;3+1;2;1d6;40;Poison (2)",
  "Fen Rat;7;02-Jan;1;1;0;-",
  "",
].join("\r\n");

const rows = (page) => page.locator("tr[data-name]");

async function upload(page, text) {
  await page.locator("input[type=file]").setInputFiles({ name: "marsh.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
}

test("the bundled monsters are rated, searched, sorted and opened", async ({ page }) => {
  await open(page, "#bestiary?list=ose");
  await expect(rows(page)).toHaveCount(233);
  await page.getByRole("searchbox").fill("bear");
  await page.getByRole("button", { name: "EHD", exact: true }).click();
  await expect(rows(page).first()).toHaveAttribute("data-name", "Bugbear");
  await page.getByRole("link", { name: "Owl Bear" }).click();
  await expect(page.getByText(/Owl Bear is worth/)).toBeVisible();
});

test("an import is rated, kept, shared, written back and removed", async ({ page, stranger }) => {
  await open(page, "#bestiary?list=article");
  await upload(page, LIST);
  await expect(page.getByRole("alert").filter({ hasText: /Row 4 \(Fen Rat\), column HD.*date/ })).toBeVisible();
  await expect(rows(page)).toHaveCount(2);
  await expect(rows(page).first()).toContainText("<i>Bog Imp</i>");
  expect(await result(page, "out_of_line")).toBe(1);

  const ehd = await rows(page).last().getAttribute("data-ehd");
  const saved = await download(page, page.getByRole("button", { name: "Download your file with the new EHDs" }));
  expect(saved.bytes.toString()).toBe(LIST.replace(";40;", `;${Math.round(ehd)};`));

  await expect(page).toHaveURL(/data=/);
  await stranger.goto(page.url());
  await expect(rows(stranger).last()).toHaveAttribute("data-ehd", ehd);

  await open(page, "#bestiary?list=article");
  await page.getByRole("button", { name: "Rate", exact: true }).click();
  await expect(rows(page)).toHaveCount(2);
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await settled(page);
  await open(page, "#bestiary?list=article");
  await expect(page.getByText("marsh.csv")).toHaveCount(0);
});

test("a list past the limit is refused at once", async ({ page }) => {
  await open(page, "#bestiary?list=article");
  await upload(page, `Monster,AC,HD,Atk,Dam\n${"Imp,7,1,1,1d3\n".repeat(5001)}`);
  await expect(page.getByRole("alert").filter({ hasText: "at most 5000 rows" })).toBeVisible();
  await expect(rows(page)).toHaveCount(7);
});

test("Excel's plain CSV comes back byte for byte, also after a reload and from storage", async ({ page }) => {
  const original = await readFile(new URL("../fixtures/old-school/excel-windows-1252.csv", import.meta.url));
  const withoutEhds = (bytes) => bytes.toString("latin1").replace(/,\d*\r\n/g, ",\r\n");
  const save = async (name) => (await download(page, page.getByRole("button", { name, exact: true }))).bytes;
  const expectWrittenBack = async () => {
    await expect(page.getByRole("link", { name: "Doppelgänger" })).toBeVisible();
    expect(withoutEhds(await save("Download your file with the new EHDs"))).toBe(withoutEhds(original));
  };
  await open(page, "#bestiary?list=article");
  await upload(page, original);
  await expectWrittenBack();
  await expect(page).toHaveURL(/data=/);
  await page.reload();
  await expectWrittenBack();

  await open(page, "#bestiary?list=article");
  await page.getByRole("button", { name: "Remove", exact: true }).press("Enter");
  await page.getByRole("button", { name: "Undo" }).press("Enter");
  expect(await save("Export")).toEqual(original);
  await page.getByRole("button", { name: "Rate", exact: true }).press("Enter");
  await expectWrittenBack();
});
