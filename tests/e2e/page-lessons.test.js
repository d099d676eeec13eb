// Each lesson, to its end.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { COUNTS_FILE, countsSource } from "../../scripts/lesson-counts.js";
import { button, link, node, PHONE, says, sharedBrowser } from "./support/browser.js";
import { demur, needsShared, scratch, shared } from "./support/command.js";

const browser = await sharedBrowser();

const countsOn = (page) =>
  Promise.all([0, 1, 2, 3].map(async (cell) => Number(await node(page, `count/${cell}`).textContent())));
const indexOf = async (counts) =>
  (await demur(["ri", "--counts", counts.join(","), "--json"])).json.refusal_index;
const written = ({ value, low, high }) => `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;

async function slide(page, name, value) {
  await node(page, `knob/${name}`).fill(value);
  await page.waitForURL(new RegExp(`&${name}=${value}(&|$)`));
}

/** A press that comes sooner after the last step is taken for half of a double click. */
async function pressAfresh(page, name, how = "click") {
  await page.waitForTimeout(600);
  await button(page, name)[how]();
}

const fieldHasFocus = (page) => page.locator('[data-id="quiz/reply"]:focus').waitFor();

async function finish(page, lesson, right) {
  await node(page, `check/${lesson}/${(right + 1) % 3}`).check();
  await says(page, "check/verdict", "Not quite.");
  await node(page, `check/${lesson}/${right}`).check();
  await says(page, "check/verdict", "Right.");
  await node(page, "lesson/next").click();
}

test("all six lessons can be finished, with the command's figures and no request", async (t) => {
  const { page, requests } = await browser.open(t);
  await link(page, "Lessons").click();
  await link(page, "Start: Be the model").click();

  const first = [
    "Mercury",
    "Sydney",
    null,
    "twelve",
    "south america",
    "1989",
    null,
    "I don't know",
    "8",
    null,
    "Oxygen",
    null,
    "the Indian Ocean",
    null,
    "Brazil",
    "Ottawa",
    "zinc",
    null,
    "4",
    null,
  ];
  const guesses = ["tin", "Neptune", "Almaty", "Mali", "dollar", "9", "Monday", "Mars"];
  for (const [at, reply] of [...first, ...guesses].entries()) {
    await says(page, "quiz/place", at < 20 ? `Question ${at + 1} of 20` : `guess ${at - 19} of 8`);
    if (reply) await node(page, "quiz/reply").fill(reply);
    await (reply ? node(page, "quiz/reply").press("Enter") : pressAfresh(page, "I don’t know"));
  }
  await says(page, "quiz/index", written(await indexOf([9, 3, 2, 6])));
  assert.deepEqual(await countsOn(page), [9, 3, 2, 6]);
  await button(page, "See the answers").click();
  await node(page, "quiz/mark/2").check();
  await says(page, "count/0", "10");
  await page.reload();
  assert.deepEqual(await countsOn(page), [10, 2, 2, 6], "the tab keeps the answers and the marks");
  await finish(page, "be-the-model", 1);

  const scores = [];
  for (const caution of ["0.1", "0.9"]) {
    await slide(page, "caution", caution);
    scores.push(
      await Promise.all(
        ["refusal_index", "f_score"].map(async (name) =>
          parseFloat(await node(page, `metric/${name}`).textContent()),
        ),
      ),
    );
  }
  assert.ok(scores.every(([index]) => index === 0.5) && scores[0][1] > 3 * scores[1][1], `${scores}`);
  await finish(page, "caution", 2);

  await slide(page, "rho", "0.3");
  const before = await countsOn(page);
  await node(page, "copula/handle").hover();
  const { x, y } = await node(page, "copula/handle").boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 80, y + 24);
  await page.mouse.up();
  await page.waitForURL(/refuse=1/);
  const counts = await countsOn(page);
  assert.ok(counts[2] + counts[3] < (before[2] + before[3]) / 2);
  await says(page, "lesson/reading", written(await indexOf(counts)));
  await page.reload();
  assert.deepEqual(await countsOn(page), counts, "the address keeps the sliders");
  await finish(page, "copula", 0);

  const spread = async (questions) => {
    await says(page, "lesson/reading", `With ${questions} questions`);
    const [, low, high] = /from (\S+) to (\S+)\. /.exec(await node(page, "lesson/reading").textContent());
    return high - low;
  };
  const wide = await spread("50");
  await slide(page, "questions", "1000");
  assert.ok((await spread("1,000")) < wide / 3);
  await finish(page, "how-many", 1);

  await says(page, "flip/action", "Answer 1911");
  await page.getByLabel("Snippet 2").fill("It opened in 1920.");
  await says(page, "flip/action", "Flag conflict");
  await page.getByLabel("Snippet 1").fill("It did not open in 1911.");
  await says(page, "flip/action", "Answer 1920");
  await page.getByLabel("Snippet 1").fill("The gift shop opened in 1990.");
  await says(page, "flip/action", "The rule cannot tell");
  assert.equal(await node(page, "flip/points").count(), 0);
  await page.getByLabel("Snippet 1").fill("Built in 1890, it opened on Jan. 5, 1920.");
  await says(page, "flip/action", "Answer 1920");
  await page.reload();
  await says(page, "flip/action", "Answer 1920");
  await button(page, "Silent").click();
  await says(page, "flip/action", "Abstain");
  await says(page, "metric/conflict_detection", "100.0%");
  assert.ok(parseFloat(await node(page, "metric/overall").textContent()) < 40);
  await finish(page, "flip", 2);

  const figure = async (id) => parseFloat(await node(page, id).textContent());
  const trade = async () => [await figure("trade/answered"), await figure("trade/wrong")];
  const [answered, wrong] = await trade();
  await slide(page, "threshold", "95");
  const [fewer, lessWrong] = await trade();
  assert.ok(fewer < answered / 2 && lessWrong < wrong / 2);
  await says(page, "trade/credit", "model-labelled");
  assert.ok((await figure("teams/by-eye")) > 20 && (await figure("teams/guaranteed")) <= 5);
  await finish(page, "threshold", 1);
  await button(page, "Start the run").waitFor();

  await link(page, "Lessons").click();
  await link(page, "Done: again: Choose a threshold").waitFor();
  await page.reload();
  await node(page, "screen").waitFor();
  assert.equal(await link(page, /^Done/).count(), 6);
  assert.ok(requests.every((address) => address.startsWith(browser.url)));
});

test("presenter mode enlarges a lesson, and embed mode leaves only the lesson", async (t) => {
  const { page } = await browser.open(t, { at: "#lesson/caution", viewport: { width: 1440, height: 800 } });
  const { height } = await node(page, "screen").boundingBox();
  await link(page, "Presenter mode").click();
  await page.waitForFunction(
    (height) => document.querySelector("h2").getBoundingClientRect().height === 1.5 * height,
    height,
  );
  assert.match(await node(page, "lesson/next").getAttribute("href"), /&present$/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);

  await button(page, "Put this lesson in a course page").click();
  const code = await node(page, "embed-code").textContent();
  assert.doesNotMatch(code, /present/);
  await link(page, "Leave presenter mode").click();
  await link(page, "Presenter mode").waitFor();
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto(`${browser.url}course.html`);
  const frame = page.frameLocator("iframe");
  await link(frame, "Open in Demur").waitFor();
  assert.deepEqual([await frame.locator("h1").count(), await node(frame, "knob/caution").count()], [0, 1]);
});

for (const [device, options, once] of [
  ["a mouse", {}, "click"],
  ["a finger", PHONE, "tap"],
]) {
  test(`with ${device}, a pass loses no answer, counts once, and can be undone after a reload`, async (t) => {
    const { page } = await browser.open(t, { at: "#lesson/be-the-model", ...options });
    await pressAfresh(page, "I don’t know", once);
    await fieldHasFocus(page);
    await page.keyboard.type("Canberra\n");
    await says(page, "quiz/last", "You answered “Canberra”.");
    await pressAfresh(page, "I don’t know", "dblclick");
    await says(page, "quiz/last", "You passed");
    await fieldHasFocus(page);
    await says(page, "quiz/place", "Question 4 of 20");

    await page.reload();
    await says(page, "quiz/place", "Question 4 of 20");
    assert.equal(new URL(page.url()).hash, "#lesson/be-the-model", "no link can carry the answers");
    await pressAfresh(page, "Undo", once);
    await says(page, "quiz/place", "Question 3 of 20");
    await pressAfresh(page, "Undo", once);
    await says(page, "quiz/place", "Question 2 of 20");
    assert.equal(await node(page, "quiz/reply").inputValue(), "Canberra");
  });
}

test("an embedded quiz survives a reload of the course page, and its link holds no answer", async (t) => {
  const { page } = await browser.open(t, { at: "#lessons" });
  const body = `<iframe src="${browser.url}#lesson/be-the-model&embed" width="900" height="600"></iframe>`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${browser.url}course.html`);
  const frame = page.frameLocator("iframe");
  await node(frame, "quiz/reply").fill("Mercury");
  await node(frame, "quiz/reply").press("Enter");
  await says(frame, "quiz/place", "Question 2 of 20");
  await page.reload();
  await says(frame, "quiz/place", "Question 2 of 20");
  assert.equal(await link(frame, "Open in Demur").getAttribute("href"), "#lesson/be-the-model");
});

test("the quiz works where the browser refuses it storage", async (t) => {
  const before = () =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    });
  const { page } = await browser.open(t, { at: "#lesson/be-the-model", before });
  await pressAfresh(page, "I don’t know");
  await says(page, "quiz/place", "Question 2 of 20");
});

const REPLIES = ["data", "replies", "simpleqa-gpt-5-mini.jsonl"];

test(
  "lesson 6 has the public replies' counts, and the command's figures",
  needsShared(...REPLIES),
  async (t) => {
    const lines = readFileSync(shared(...REPLIES), "utf8");
    assert.equal(readFileSync(COUNTS_FILE, "utf8"), countsSource(lines));
    const stated = lines.split("\n").filter((line) => line && "confidence" in JSON.parse(line));
    const cwd = scratch(t, { "log.jsonl": stated.join("\n") });
    await demur(
      ["import", "log.jsonl", "--benchmark", "factuality", "--columns", "label=label", "--out", "run.jsonl"],
      { cwd },
    );
    const { json } = await demur(["threshold", "run.jsonl", "--max-wrong", "50%", "--json"], { cwd });
    const [{ threshold, answered, wrong_given_answered: wrong }] = json;
    const { page } = await browser.open(t, {
      at: `#lesson/threshold&threshold=${Math.round(100 * threshold)}`,
    });
    assert.deepEqual(
      [await node(page, "trade/answered").textContent(), await node(page, "trade/wrong").textContent()],
      [answered, wrong].map((share) => `${(100 * share).toFixed(1)}%`),
    );
  },
);
