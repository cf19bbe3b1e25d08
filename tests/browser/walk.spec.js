// A seeded walk through every view, with real keys and a real pointer.
import { VIEWS, expect, open, settled, test } from "./support.js";

const STEPS = Number(process.env.WALK_STEPS ?? 70);
const SEED = Number(process.env.WALK_SEED ?? 1);

const KEYS = "Enter Escape ArrowDown ArrowDown ArrowUp ArrowLeft ArrowRight Home End Space Backspace Tab Shift+Tab Control+z".split(" ");
const TEXTS = ["0", "1", "2", "5", "12", "0,5", "10%", "1/3", "-1", "2d6+3", "gob", "dra", "x", "é", "<b>&"];
const KINDS = ["input[role=combobox]", "select", "[type=range]", "[type=text]", "[type=search]", "canvas", "summary"];
const CONTROLS = "main :is(input:not([type=file]), select, textarea, button, summary, canvas, tbody a), dialog :is(input, select, button)";

/** Gives a whole number below its argument: a linear congruential generator. */
function dice(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

/** Scrolls to one of the controls that can be used, and gives its middle. Search boxes are few, so they count for more. */
function reach([selector, share]) {
  const usable = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)].filter((control) => control.checkVisibility());
  const weighted = usable.flatMap((control) => Array(control.role === "combobox" ? 6 : control.closest(".bar") ? 1 : 2).fill(control));
  const control = weighted[Math.floor(share * weighted.length)];
  control?.scrollIntoView({ block: "center" });
  const { x = 0, y = 0, width = 0, height = 0 } = control?.getBoundingClientRect() ?? {};
  return { x: x + width / 2, y: y + height / 2, width, name: control?.outerHTML.slice(0, 80) };
}

for (const [index, view] of VIEWS.entries()) {
  test(`no keys, clicks or steps through the history break ${view}`, async ({ page, pageErrors }) => {
    test.setTimeout(STEPS * 4000);
    const roll = dice(1000 * SEED + index);
    const pick = (list) => list[roll(list.length)];
    const press = async (count) => {
      for (let left = count; left > 0; left--) await page.keyboard.press(pick(KEYS));
    };
    const moves = [
      ({ x, y }) => page.mouse.click(x, y),
      ({ x, y }) => page.mouse.dblclick(x, y),
      ({ x, y }) => page.mouse.click(x, y).then(() => press(3)),
      async ({ x, y }) => {
        await page.mouse.click(x, y, { clickCount: 3 });
        await page.keyboard.type(pick(TEXTS));
        await press(roll(3));
      },
      async ({ x, y, width }) => {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + ((roll(9) - 4) * width) / 10, y, { steps: 4 });
        await page.mouse.up();
      },
      () => press(5),
      () => page.evaluate((by) => (by < 0 ? navigation.canGoBack : navigation.canGoForward) && history.go(by), pick([-1, -1, 1])),
    ];
    await page.addInitScript(() => (window.print = () => {}));
    const everyKey = async ({ x, y }) => {
      await page.mouse.click(x, y);
      for (const key of KEYS) await page.keyboard.press(key);
    };
    await open(page, `#${view}`);
    // Each kind of control gets every key, and then chance takes over.
    for (let step = 0; step < STEPS; step++) {
      const control = await page.evaluate(reach, [KINDS[step] ?? CONTROLS, roll(1000) / 1000]);
      await (step < KINDS.length ? everyKey : pick(moves))(control);
      const where = `step ${step}, on ${control.name}, at ${page.url()}`;
      expect(pageErrors, where).toEqual([]);
      await expect(page.getByText(/internal error|misunderstood|worker (died|failed)/), where).toHaveCount(0);
      // A link may lead off the site or to another view.
      if (!page.url().includes(`#${view}`)) await page.goto(`./#${view}`);
      await expect(page.getByRole("navigation", { includeHidden: true }), where).toHaveCount(1);
    }
    await page.goto(`./#${view}?seed=2`);
    await settled(page);
    await expect(page.locator(".sentence")).toHaveText(/\d/);
  });
}
