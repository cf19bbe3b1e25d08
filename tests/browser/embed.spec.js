import { readFile } from "node:fs/promises";
import { DIST, serve } from "./server.js";
import { VIEWS, test as base, expect, open, result, results, settled } from "./support.js";

const test = base.extend({
  /** Opens a post on another origin, and gives its frames. */
  post: async ({ page }, use) => {
    const blog = await serve({ hostname: "localhost" });
    await use(async (html) => {
      blog.pages["post.html"] = `<!doctype html><title>Post</title><body style="margin:0">${html}`;
      await page.goto(`${blog.url}post.html`);
      return Promise.all((await page.locator("iframe").elementHandles()).map((frame) => frame.contentFrame()));
    });
    blog.close();
  },
});

const CHART = "#odds?embed=win-vs-difficulty&controls=diff";
const frame = (site, link, attributes = 'width="600" height="520"') => `<iframe src="${site.url}${link}" style="border:0" ${attributes}></iframe>`;
const scrolls = (frame) =>
  frame.evaluate(() =>
    [...document.querySelectorAll("html, .scroller")].some((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth),
  );

test("an embed on another origin works, and leaves the host's history and the storage alone", async ({ page, site, post }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => reportError(new Error("storage was used")) }));
  const [chart, simulated] = await post(frame(site, CHART) + frame(site, "#fight?embed=felt-difficulty"));
  await Promise.all([settled(chart), settled(simulated)]);
  const entries = await page.evaluate(() => history.length);
  await expect(chart.locator("canvas")).toHaveCount(1);
  await expect(chart.getByRole("navigation")).toHaveCount(0);
  await chart.getByRole("slider").fill("1");
  expect(await result(chart, "win")).toBeCloseTo(0.494443, 6);
  await expect(chart.getByText("At difficulty 1 (Deadly)")).toBeVisible();
  await expect(chart.getByRole("link", { name: "Open in Oddsmith" })).toHaveAttribute("href", `${site.url}#odds?diff=1`);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test("a sandboxed frame gives the page's numbers without workers", async ({ page, site, post }) => {
  const link = "#fight?pc=4,level:3&foe=2,ogre&seed=5";
  await open(page, link);
  const { wipe } = await results(page);
  site.headers = { "access-control-allow-origin": "*" };
  const sandboxed = 'sandbox="allow-scripts" width="600" height="520"';
  const [chart, simulated] = await post(frame(site, CHART, sandboxed) + frame(site, `${link}&embed=felt-difficulty`, sandboxed));
  await chart.getByRole("slider").fill("1");
  expect(await result(chart, "win")).toBeCloseTo(0.494443, 6);
  expect(await result(simulated, "wipe")).toBe(wipe);
});

test("where scripts or WebAssembly cannot load, a line says so", async ({ page, site, post }) => {
  const frames = await post(frame(site, CHART, "sandbox") + frame(site, CHART, 'sandbox="allow-scripts"'));
  for (const frame of frames) await expect(frame.getByText("could not load")).toBeVisible();
  await page.route("**/*.wasm", (route) => route.abort());
  await open(page, "#odds");
  await expect(page.getByRole("alert")).toContainText("could not load its WebAssembly");
});

for (const view of VIEWS) {
  test(`every figure of ${view} fits a frame of 320 to 900 px`, async ({ page, site, post }) => {
    await open(page, `#${view}`);
    const ids = await page.locator("[data-figure]").evaluateAll((figures) => figures.map(({ dataset }) => dataset.figure));
    expect(ids.length).toBeGreaterThan(0);
    await page.setViewportSize({ width: 900, height: 900 });
    for (const id of ids) {
      const [embed] = await post(`${frame(site, `#${view}?embed=${id}`, 'width="100%" height="100"')}<script src="${site.url}embed.js"></script>`);
      await settled(embed);
      await expect(embed.locator(`[data-figure="${id}"] h1`)).toBeVisible();
      const names = await embed.locator("output").evaluateAll((outputs) => outputs.map(({ name }) => name));
      expect(names, id).toEqual([...new Set(names)]);
      for (const width of [320, 900]) {
        await page.setViewportSize({ width, height: 900 });
        await expect.poll(() => scrolls(embed), { message: `${id} at ${width} px` }).toBe(false);
      }
    }
  });
}

test("without the script, the chart shrinks to fit a short frame", async ({ site, post }) => {
  for (const embed of await post([320, 900].map((width) => frame(site, CHART, `width="${width}" height="450"`)).join(""))) {
    await settled(embed);
    expect(await scrolls(embed)).toBe(false);
  }
});

test("the script is small, sizes frames that loaded before it, and trusts no other", async ({ page, site, post }) => {
  expect((await readFile(`${DIST}/embed.js`)).length).toBeLessThan(1000);
  const [embed, stranger] = await post(`${frame(site, CHART, 'width="600" height="2000"')}<iframe height="77" style="border:0" srcdoc="hello"></iframe>`);
  await settled(embed);
  await page.addScriptTag({ url: `${site.url}embed.js` });
  const heights = () => page.locator("iframe").evaluateAll((frames) => frames.map((frame) => frame.clientHeight));
  await expect.poll(async () => (await heights())[0]).toBeLessThan(600);
  const before = await heights();
  const heard = page.evaluate(() => new Promise((resolve) => addEventListener("message", ({ data }) => data.oddsmithHeight === 5 && resolve())));
  await stranger.evaluate(() => setTimeout(() => parent.postMessage({ oddsmithHeight: 5 }, "*"), 50));
  await heard;
  expect(await heights()).toEqual(before);
});

test("ten embeds on one page all answer, and go on answering", async ({ site, post }) => {
  const links = [...Array(6).fill(CHART), ...Array(4).fill("#fight?embed=felt-difficulty")];
  const frames = await post(links.map((link) => frame(site, link)).join(""));
  await frames[0].getByRole("slider").fill("1");
  expect(await result(frames[0], "win")).toBeCloseTo(0.494443, 6);
  for (const embed of frames) {
    await settled(embed);
    await expect(embed.locator("canvas")).toHaveCount(1);
  }
});

test("the example post has three live embeds", async ({ page }) => {
  await page.goto("example.html");
  await expect(page.locator("iframe")).toHaveCount(3);
  for (const embed of await page.locator("iframe").all()) {
    await embed.scrollIntoViewIfNeeded();
    await expect(embed.contentFrame().locator("canvas")).toBeVisible();
    await expect(embed.contentFrame().getByRole("slider").first()).toBeVisible();
  }
});

test("an embed asks its reader before it does more than a few seconds of work", async ({ site, post }) => {
  const [embed] = await post(frame(site, "#fight?pc=20,level:10&foe=100,troll&fights=10000000&embed=felt-difficulty"));
  await settled(embed);
  await embed.getByRole("button", { name: "Run to the end" }).click();
  await expect(embed.locator("main")).toHaveAttribute("aria-busy", "true");
});

test("an embed's reader can mend a problem that their own change caused", async ({ site, post }) => {
  const [embed] = await post(frame(site, "#odds?slot=4&embed=win-vs-difficulty&controls=pcs"));
  await embed.getByRole("slider").fill("1");
  await embed.getByRole("combobox", { name: "The foes act" }).selectOption("last");
  await expect(embed.getByRole("alert")).toHaveCount(0);
});

test("pinned bars keep their thickness in a short frame, and their read-out stays inside it", async ({ site, post }) => {
  const link = "#odds?diff=0.9&npc_cv=0.8&pin=diff=0.5&embed=felt-difficulty";
  for (const embed of await post([360, 900].map((width) => frame(site, link, `width="${width}" height="480"`)).join(""))) {
    await settled(embed);
    await embed.locator("canvas").press("Home");
    expect((await embed.locator(".cursor").boundingBox()).height).toBeGreaterThanOrEqual(16);
    await expect(embed.locator(".tooltip")).toBeInViewport({ ratio: 0.99 });
  }
});
