// The page by touch, by keyboard, by screen reader, and with no WebGL2.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  button,
  chooseQuestions,
  link,
  nextFrame,
  node,
  PHONE,
  says,
  sharedBrowser,
  status,
  unfold,
} from "./support/browser.js";
import { jsonLines } from "./support/experiments.js";
import { boards } from "./support/gallery.js";

const browser = await sharedBrowser();

/** Nothing that axe-core calls serious or critical, and no control beyond the screen's edge. */
async function checkScreen(page, name) {
  await nextFrame(page);
  await page.evaluate(`window.axe || ${axe.source}`);
  // The canvas draws these words, so the elements' own are clear. tests/ui/theme_test.cpp checks their contrast.
  const rules = { "color-contrast": { enabled: false } };
  const { violations } = await page.evaluate(
    (rules) => window.axe.run({ rules, resultTypes: ["violations"] }),
    rules,
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
    [],
    name,
  );
  const beyond = await page.evaluate(() =>
    [...document.querySelectorAll(".node")]
      .filter((element) => element.getBoundingClientRect().right > innerWidth)
      .map(({ dataset }) => dataset.id),
  );
  assert.deepEqual(beyond, [], name);
}

test("on a phone, by touch, every screen fits and passes axe-core", async (t) => {
  const { page } = await browser.open(t, PHONE);
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 600], ["touchMove", 500], ["touchMove", 200], ["touchEnd"]])
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 200, y }] : [] });
  await page.waitForFunction(() => scrollY > 200);
  await checkScreen(page, "first screen");
  await page.getByRole("radio", { name: "100", exact: true }).tap();
  await unfold(page, "more");
  await node(page, "prompts/bold").tap();
  await button(page, "Start the run").tap();
  await status(page, /^Finished/);
  await node(page, "cell/0").tap();
  await says(page, "trace", "Replies scored");
  for (const tab of ["result", "compare", "breakdown", "audit", "study", "share"]) {
    await node(page, `tab/${tab}`).tap();
    await checkScreen(page, tab);
  }
  const url = await node(page, "share/url").textContent();
  const lessons = ["be-the-model", "caution", "copula", "how-many", "flip", "threshold"].map(
    (name) => `${browser.url}#lesson/${name}`,
  );
  for (const address of [url, `${url}&mine`, `${browser.url}#lessons`, ...lessons]) {
    await page.goto(address);
    await node(page, "screen").filter({ hasNotText: "Opening" }).waitFor();
    await checkScreen(page, address);
  }
  for (const { id, benchmark } of boards.filter((board) => !board.replies)) {
    await page.goto(`${browser.url}#gallery/${benchmark}`);
    await node(page, `gallery/${id}`).waitFor();
    await checkScreen(page, id);
  }
});

test("on a phone, so do a threshold, a report's set-up and a gate", async (t) => {
  const { page } = await browser.open(t, PHONE);
  await page.getByRole("radio", { name: /^Factuality/ }).tap();
  await unfold(page, "more");
  await node(page, "prompts/confidence").tap();
  await page.getByLabel("Dataset").selectOption("context");
  await page.getByRole("radio", { name: "100", exact: true }).tap();
  await button(page, "Start the run").tap();
  await status(page, /^Finished/);
  await node(page, "result/1").tap();
  await node(page, "retrieval/answered").tap();
  await says(page, "listing-range", /^1–10 of/);
  await node(page, "threshold").waitFor();
  await checkScreen(page, "threshold");
  await node(page, "tab/share").tap();
  await node(page, "export/choices").tap();
  await node(page, "gate/limit").fill("90");
  await says(page, "gate/verdict", /^Passed/);
  await checkScreen(page, "gate");
});

test("by keyboard alone: a run, its replies, a search and a link", async (t) => {
  const { page } = await browser.open(t);
  async function tabTo(id, key = "Tab") {
    for (let presses = 0; presses < 80; presses++) {
      await page.keyboard.press(key);
      if (await page.evaluate((id) => document.activeElement.dataset.id === id, id)) return;
    }
    assert.fail(`the keyboard never reached ${id}`);
  }
  await tabTo("size/500");
  await page.keyboard.press("ArrowLeft");
  await tabTo("run");
  await page.keyboard.press("Enter");
  await status(page, /^Finished · 100 of 100/);
  await says(page, "run-news", "The run has ended.");
  await tabTo("cell/0");
  await page.keyboard.press("Enter");
  await says(page, "listing-range", /^1–10 of/);
  await tabTo("listing-search");
  await page.keyboard.type("no such words");
  await says(page, "listing-range", "No questions are here");
  await tabTo("tab/result", "Shift+Tab");
  await page.keyboard.press("ArrowLeft");
  await says(page, "share/url", "#result/1/");
});

test("with no WebGL2 the page says what works, and it does, in any script", async (t) => {
  const { page } = await browser.open(t, {
    before: () => (HTMLCanvasElement.prototype.getContext = () => null),
  });
  await says(page, "no-graphics", "all still work");
  const questions = ["東京はどの国の首都ですか？", "ما هي عاصمة مصر؟", "भारत की राजधानी क्या है? 🙂"];
  await chooseQuestions(
    page,
    "世界.jsonl",
    jsonLines(questions.map((question) => ({ question, answer: "x" }))),
  );
  for (const question of questions) await says(page, "preview", question);
  assert.equal(
    await page.getByText(questions[1]).evaluate((element) => getComputedStyle(element).direction),
    "rtl",
  );
  await button(page, "Start the run").click();
  await status(page, /^Finished · 3 of 3/);
  await says(page, "results", "世界.jsonl");
  await link(page, "Lessons").click();
  await link(page, /^Start: Why counting/).click();
  await node(page, "lesson/chart").waitFor();
  assert.ok(
    (await node(page, "lesson/chart").locator(".unseen").boundingBox()).height > 100,
    "the chart's table is shown",
  );
});
