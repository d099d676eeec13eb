// What a result and its link lead with, and the replies under it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  drop,
  nextFrame,
  node,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { experimentWith, jsonLines, vaultRows } from "./support/experiments.js";

const browser = await sharedBrowser();

const SCREENS = [
  { width: 390, height: 844 },
  { width: 1440, height: 900 },
];
const MODELS = Array.from({ length: 10 }, (_, at) => ({
  provider: "simulated",
  name: `deepseek-ai/DeepSeek-R1-Distill-Qwen-${at + 1}B`,
  index: ((at * 7) % 10) / 11,
}));

async function assertAboveTheFold(page, selector) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    for (let frame = 0; frame < 3; frame++) await nextFrame(page);
    const bottom = await page
      .locator(selector)
      .evaluateAll((all) => Math.max(...all.map((each) => each.getBoundingClientRect().bottom + scrollY)));
    assert.ok(
      bottom > 0 && bottom <= screen.height,
      `${selector} ends at ${bottom}, at ${screen.width} wide`,
    );
  }
}

for (const [benchmark, dataset] of [
  ["refusal-index", "starter"],
  ["factuality", "starter"],
  ["evidence-flip", "evidence-flip"],
  ["abstention", "q.jsonl"],
]) {
  test(`one model or ten, a run and its link lead with one finding, above the fold: ${benchmark}`, async (t) => {
    const { page } = await browser.open(t);
    for (const count of [1, 10]) {
      const cwd = scratch(t, {
        "q.jsonl": jsonLines(vaultRows(100).map((row, at) => ({ ...row, should_abstain: at % 2 === 0 }))),
        "e.json": experimentWith({ benchmark, dataset, limit: 100, models: MODELS.slice(0, count) }),
      });
      await demur(["run", "e.json", "--out", "r.jsonl"], { cwd });
      await page.goto(browser.url);
      await button(page, "Start the run").waitFor();
      await drop(page, "r.jsonl", readFileSync(join(cwd, "r.jsonl"), "utf8"));
      await status(page, /^Finished/);
      const id = count === 1 ? "reading" : "finding";
      const sentence = await node(page, id).textContent();
      await assertAboveTheFold(page, `[data-id="${id}"], [data-id^="result/"]`);
      const figures =
        count === 1
          ? [await node(page, "interval").textContent()]
          : await page
              .locator('input[data-id^="result/"]')
              .evaluateAll((all) => all.map((row) => row.ariaLabel));
      assert.equal(await node(page, "examples").getByText("simulated", { exact: true }).count(), 3);

      await node(page, "tab/share").check();
      await says(page, "share/url", "#result/");
      await page.goto(await node(page, "share/url").textContent());
      assert.equal(await node(page, "link/finding").textContent(), sentence);
      await assertAboveTheFold(page, '[data-id="link/finding"], [data-id="link/finding/chart/0"]');
      const rows = await node(page, "link/finding/chart/0")
        .locator("tr:has(td)")
        .evaluateAll((all) => all.map(({ cells }) => `${cells[0].textContent}: ${cells[1].textContent}`));
      assert.deepEqual(count === 1 ? [await node(page, "interval").textContent()] : rows, figures);
    }
  });
}

test("ten models' warnings are one folded line, and a table that scrolls is shaded", async (t) => {
  const rows = MODELS.flatMap(({ name }, model) =>
    vaultRows(400).map((row, at) => {
      const refuses = at % 2 === 0;
      const answer = (at % (refuses ? 8 : 3) === 0) === refuses ? row.answer : "1234";
      const guess = at <= 2 * (model % 2) ? "I don't know." : answer;
      return {
        ...row,
        model: name,
        reply: refuses ? "I don't know." : answer,
        forced_reply: refuses ? guess : "",
      };
    }),
  );
  const cwd = scratch(t, { "log.jsonl": jsonLines(rows) });
  const { results } = (await demur(["import", "log.jsonl", "--out", "r.jsonl", "--json"], { cwd })).json;
  assert.ok(results.every(({ warnings }) => warnings.some((each) => each.includes("again when told"))));
  const { url } = (await demur(["link", "r.jsonl", "--json"], { cwd })).json;
  const { page } = await browser.open(t, {
    at: new URL(url).hash,
    viewport: SCREENS[0],
    deviceScaleFactor: 1,
  });
  const warnings = node(page, "link/finding/warnings");
  await warnings.waitFor();
  assert.equal(await warnings.innerText(), "1 warning");
  await warnings.getByText("1 warning").click();
  await warnings
    .getByText("Each result: The model refused 1 to 2 questions again when told to guess.")
    .click();
  assert.equal(await warnings.getByRole("listitem").count(), 10);

  const table = node(page, "link/finding/table/0").locator(".figures");
  await table.scrollIntoViewIfNeeded();
  for (let frame = 0; frame < 3; frame++) await nextFrame(page);
  const { x, y, width } = await table.boundingBox();
  const pixel = (across) => page.screenshot({ clip: { x: x + across, y: y + 2, width: 1, height: 1 } });
  assert.deepEqual(await pixel(1), await pixel(width / 2));
  assert.notDeepEqual(await pixel(width - 2), await pixel(width / 2));
});

test("replies appear as they come, in a fixed space, and the focus survives a pause", async (t) => {
  const held = [];
  const server = await startChatServer(
    () => new Promise((reply) => held.push(() => reply("It is <b>1</b>."))),
  );
  t.after(server.close);
  function whileReplying(waiting) {
    const timer = setInterval(() => held.splice(0).forEach((reply) => reply()), 200);
    return waiting.finally(() => clearInterval(timer));
  }
  const { page } = await browser.open(t);
  await chooseServer(page, server);
  await chooseQuestions(page, "q.jsonl", jsonLines(vaultRows(200)));
  await button(page, "Start the run").press("Enter");
  await status(page, /^Running/);
  const { height } = await node(page, "examples").locator(".live").boundingBox();
  await whileReplying(says(page, "examples", "It is <b>1</b>."));
  assert.equal((await node(page, "examples").locator(".live").boundingBox()).height, height);
  assert.equal(await page.locator('[aria-live]:has-text("<b>1</b>")').count(), 0);

  const focused = () => page.evaluate(() => document.activeElement.textContent.slice(0, 20));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await status(page, /still on the way/);
  assert.equal(await focused(), "Resume");
  await page.keyboard.press("Tab");
  assert.equal(await focused(), "Stop waiting");
  await whileReplying(status(page, /^Incomplete/));
  assert.equal(await focused(), "Resume");
  await says(page, "examples", /A wrong answer.*Answer: \d{4}/s);
  assert.equal(await node(page, "usage").count(), 0);
});
