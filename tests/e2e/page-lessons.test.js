// Each lesson, to its end.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, link, node, says, sharedBrowser } from "./support/browser.js";
import { demur } from "./support/command.js";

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

async function finish(page, lesson, right) {
  await node(page, `check/${lesson}/${(right + 1) % 3}`).check();
  await says(page, "check/verdict", "Not quite.");
  await node(page, `check/${lesson}/${right}`).check();
  await says(page, "check/verdict", "Right.");
  await node(page, "lesson/next").click();
}

test("all five lessons can be finished, with the command's figures and no request", async (t) => {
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
    await (reply ? node(page, "quiz/reply").press("Enter") : button(page, "I don’t know").click());
  }
  await says(page, "quiz/index", written(await indexOf([9, 3, 2, 6])));
  assert.deepEqual(await countsOn(page), [9, 3, 2, 6]);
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
  assert.ok(
    scores.every(([index]) => Math.abs(index - 0.5) < 0.1) && scores[0][1] > 3 * scores[1][1],
    `${scores}`,
  );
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
  await button(page, "Silent").click();
  await says(page, "flip/action", "Abstain");
  await says(page, "metric/conflict_detection", "100.0%");
  assert.ok(parseFloat(await node(page, "metric/overall").textContent()) < 40);
  await finish(page, "flip", 2);
  await button(page, "Run the demo").waitFor();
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

  await link(page, "Leave presenter mode").click();
  await button(page, "Put this lesson in a course page").click();
  const code = await node(page, "embed-code").textContent();
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto(`${browser.url}course.html`);
  const frame = page.frameLocator("iframe");
  await link(frame, "Open in Demur").waitFor();
  assert.deepEqual([await frame.locator("h1").count(), await node(frame, "knob/caution").count()], [0, 1]);
});
