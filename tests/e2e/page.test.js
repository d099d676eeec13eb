// The page itself: the first screen, the demo, and its manners as a web page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { button, nextFrame, node, startBrowser, status, tableOn } from "./support/browser.js";

const browser = await startBrowser();
after(browser.close);

const numbersIn = (text) => text.match(/-?\d\.\d\d/g).map(Number);

/** The canvas's own pixels around the first button, without the elements that lie over it. */
async function drawnButton(page) {
  const clip = await button(page, "Run the demo").boundingBox();
  const setOpacity = (opacity) =>
    page.locator("#mirror").evaluate(({ style }, to) => (style.opacity = to), opacity);
  await setOpacity("0");
  const pixels = await page.screenshot({ clip });
  await setOpacity("");
  return pixels;
}

function countFrames() {
  const request = window.requestAnimationFrame;
  window.frames_asked = 0;
  window.requestAnimationFrame = (callback) => (window.frames_asked++, request(callback));
}

test("one click runs the simulated model under a sub-path with no network, and its interval tightens", async (t) => {
  const { page, requests } = await browser.open(t);
  await page.context().setOffline(true);
  await page.evaluate(() => {
    window.intervals = [];
    const note = () => window.intervals.push(document.querySelector('[data-id="interval"]')?.textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await button(page, "Run the demo").click();
  await status(page, /^Finished · 1,000 of 1,000/);

  const intervals = (await page.evaluate(() => [...new Set(window.intervals)]))
    .filter((text) => / to /.test(text))
    .map(numbersIn);
  const [low, high] = intervals.at(-1);
  assert.ok(
    intervals.length > 2 && intervals[0][1] - intervals[0][0] > high - low,
    JSON.stringify(intervals),
  );
  const [truth] = numbersIn(await node(page, "truth").textContent());
  assert.ok(low <= truth && truth <= high, `${truth} is not within ${low} to ${high}`);
  assert.equal(
    Object.values(await tableOn(page)).reduce((sum, count) => sum + count),
    1000,
  );
  assert.equal(await page.getByText("Simulated", { exact: true }).count(), 7);
  assert.deepEqual(
    requests.filter((address) => !address.startsWith(browser.url)),
    [],
  );
});

test("several prompts run at once, by keyboard, and each can be shown", async (t) => {
  const { page } = await browser.open(t);
  await page.getByRole("radio", { name: "100", exact: true }).press("Space");
  await button(page, /^More: /).press("Enter");
  await page.getByRole("checkbox", { name: /^Bold/ }).press("Space");
  await page.getByRole("slider", { name: "True Refusal Index" }).press("ArrowLeft");
  await button(page, "Start the run").press("Enter");
  await status(page, /^Finished · 200 of 200/);
  assert.match(await node(page, "truth").textContent(), /0\.55$/);
  const bold = await tableOn(page);
  const first = await page.locator('[data-id^="result/"]').first().getAttribute("aria-label");
  await page.getByRole("radio", { name: /^bold/ }).press(first.startsWith("bold") ? "ArrowDown" : "ArrowUp");
  await node(page, "basis").filter({ hasNotText: "prompt: bold" }).waitFor();
  const other = await tableOn(page);
  assert.ok(other.refused_correct + other.refused_wrong > bold.refused_correct + bold.refused_wrong);
});

test("the first screen moves, then the page draws no frames while idle", async (t) => {
  const { page } = await browser.open(t, { reducedMotion: "no-preference", before: countFrames });
  const slider = page.getByRole("slider", { name: "Try a Refusal Index" });
  await page.locator('[data-id="intro-index"]:not([aria-valuetext="0.00"])').waitFor();
  await slider.fill("0.3");
  await page.locator('[data-id="intro-index"][aria-valuetext="0.30"]').waitFor();
  await nextFrame(page);
  const asked = await page.evaluate(() => window.frames_asked);
  // An idle page gives no sign to wait for. A slow machine cannot make this fail.
  await sleep(700);
  assert.equal(await page.evaluate(() => window.frames_asked), asked);
});

test("the theme follows the system, then the reader's choice", async (t) => {
  const { page } = await browser.open(t, { colorScheme: "dark" });
  const dark = await drawnButton(page);
  await button(page, "Light theme").click();
  await button(page, "Dark theme").waitFor();
  await page.reload();
  await button(page, "Dark theme").waitFor();
  assert.ok(!dark.equals(await drawnButton(page)));
});

test("a lost GL context leaves a usable page, and the drawing comes back", async (t) => {
  const { page } = await browser.open(t);
  const before = await drawnButton(page);
  await page.evaluate(() => {
    window.loser = document.getElementById("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await page.locator("#page.plain").waitFor();
  assert.ok(!before.equals(await drawnButton(page)));
  await page.evaluate(() => window.loser.restoreContext());
  await page.locator("#page:not(.plain)").waitFor();
  assert.ok(before.equals(await drawnButton(page)));
});

test("on a phone the canvas is sharp, follows the scroll, and nothing overflows", async (t) => {
  const phone = {
    viewport: { width: 390, height: 700 },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  };
  const { page } = await browser.open(t, phone);
  assert.deepEqual(
    await page.evaluate(() => [
      document.getElementById("canvas").width,
      document.documentElement.scrollWidth,
    ]),
    [780, 390],
  );
  await button(page, "Start the run").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => {
    const { top, bottom } = document.getElementById("canvas").getBoundingClientRect();
    return scrollY > 1000 && top <= 0 && bottom >= innerHeight;
  });
});
