import { cp, readFile, readdir, rename, writeFile } from "node:fs/promises";
import { DIST } from "./server.js";
import { expect, open, result, settled, test } from "./support.js";

test.use({ serviceWorkers: "allow" });

const controlled = (page) => expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 30_000 }).toBe("activated");
const release = (page) => page.locator("script[src]").getAttribute("src");

/** A copy of the site under another release's name. */
async function nextRelease(root, name) {
  await cp(DIST, root, { recursive: true });
  const assets = (await readdir(root)).find((file) => file.startsWith("assets-"));
  await rename(`${root}/${assets}`, `${root}/assets-${name}`);
  for (const file of ["index.html", "service-worker.js"]) {
    await writeFile(`${root}/${file}`, (await readFile(`${root}/${file}`, "utf8")).replaceAll(assets.slice("assets-".length), name));
  }
  return root;
}

test("once opened, every view works with the host gone", async ({ page, site }) => {
  await open(page, "#odds");
  await controlled(page);
  site.close();
  await page.reload();
  expect(await result(page, "win")).toBeCloseTo(0.89195, 6);
  for (const [view, name] of [["fight", "wipe"], ["ehd", "ehd"], ["loot", "gap_mean"]]) {
    await open(page, `#${view}`);
    expect(await result(page, name)).toBeGreaterThan(0);
  }
});

test("the page can be installed", async ({ page, context }) => {
  await open(page, "#odds");
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { display, icons } = JSON.parse(data);
  expect(display).toBe("standalone");
  for (const { src } of icons) expect((await page.request.get(src)).ok()).toBe(true);
});

test("a new release replaces the kept one whole, and an open tab keeps its own", async ({ page, context, site }, testInfo) => {
  const oldTab = await context.newPage();
  await open(oldTab, "#odds");
  await controlled(oldTab);

  site.root = await nextRelease(testInfo.outputPath("next"), "next");
  await open(page, "#odds");
  expect(await release(page)).toBe("assets-next/boot.js");
  await page.evaluate(() => new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve)));
  await controlled(page);

  site.close();
  await open(page, "#loot");
  expect(await release(page)).toBe("assets-next/boot.js");
  expect(await result(page, "gap_mean")).toBeCloseTo(10, 6);
  await oldTab.getByRole("link", { name: "Loot" }).click();
  expect(await result(oldTab, "gap_mean")).toBeCloseTo(10, 6);
});

test("an embed installs nothing", async ({ page, site }) => {
  await page.clock.install();
  await page.goto("#odds?embed=win-vs-difficulty");
  await settled(page);
  await page.clock.runFor(60_000);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length)).toBe(0);
  expect(site.requests).not.toContain("service-worker.js");
});

test("it installs from a host that forbids caching, and only after the first answer", async ({ page, site }) => {
  site.headers = { "cache-control": "no-store" };
  await page.route("**/loot_bg.wasm", (route) => setTimeout(() => route.continue(), 3000), { times: 1 });
  await page.goto("#loot");
  await expect(page.locator('output[name="gap_mean"]')).toBeAttached({ timeout: 30_000 });
  expect(site.requests).not.toContain("service-worker.js");
  await controlled(page);
});

test("a tab left open across two releases still has its own", async ({ page, context, site }, testInfo) => {
  const oldTab = await context.newPage();
  await open(oldTab, "#odds");
  await controlled(oldTab);
  const own = await release(oldTab);
  for (const name of ["second", "third"]) {
    site.root = await nextRelease(testInfo.outputPath(name), name);
    await open(page, "#odds");
    await expect.poll(() => page.evaluate(() => caches.keys().then(String)), { timeout: 30_000 }).toContain(name);
    await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).installing)).toBe(null);
    await controlled(page);
  }
  await oldTab.getByRole("link", { name: "Loot" }).click();
  expect(await result(oldTab, "gap_mean")).toBeCloseTo(10, 6);
  expect(await release(oldTab)).toBe(own);
});

test("a tab with no copy of its release moves to the new one", async ({ stranger, site }, testInfo) => {
  await open(stranger, "#odds");
  site.root = await nextRelease(testInfo.outputPath("next"), "next");
  await stranger.getByRole("link", { name: "Loot" }).click();
  await expect(stranger.locator('script[src="assets-next/boot.js"]')).toBeAttached();
  expect(await result(stranger, "gap_mean")).toBeCloseTo(10, 6);
});
