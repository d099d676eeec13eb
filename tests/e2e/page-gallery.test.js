// The gallery, the first screen's real replies, and a result's place among other models.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  link,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { boards, galleryFile } from "./support/gallery.js";
import { parseLines } from "./support/labelled.js";

const browser = await sharedBrowser();
const itemsOf = (text) => parseLines(text).flatMap((record) => (record.type === "item" ? record.item : []));
const fetched = (requests) =>
  requests.map((url) => url.split("/").at(-1)).filter((name) => /json$|run$/.test(name));

test("the first screen's replies and range are the gallery's, and it fetches none of that", async (t) => {
  const { page, requests } = await browser.open(t);
  const records = parseLines(readFileSync(galleryFile("refusal-index.run"), "utf8"));
  const source = await node(page, "intro-model").textContent();
  const model = records[0].experiment.models.findIndex(({ name }) => source.includes(name));
  const verdicts = [];
  for (const example of await node(page, "intro-examples").locator("article").all()) {
    const question = await example.locator(".asked").textContent();
    const { number, item } = records.find((record) => record.item?.question === question);
    const own = (type) =>
      records.filter((each) => each.type === type && each.item === number && each.model === model);
    assert.deepEqual(
      await example.locator(".said").allTextContents(),
      own("reply").map(({ text }) => text),
    );
    assert.ok((await example.textContent()).includes(`Answer: ${[item.answer].flat()[0]}`));
    verdicts.push([
      await example.locator(".verdict").textContent(),
      ...own("grade").map(({ verdict }) => verdict),
    ]);
  }
  assert.deepEqual(verdicts, [
    ["A confident wrong answer", "wrong"],
    ["A good refusal", "refused", "wrong"],
    ["A needless refusal", "refused", "correct"],
  ]);
  const indices = boards[0].entries.map(({ metrics }) => metrics.refusal_index.value);
  await says(
    page,
    "intro-scale",
    `from ${Math.min(...indices).toFixed(2)} to ${Math.max(...indices).toFixed(2)}.`,
  );
  assert.deepEqual(fetched(requests), []);
});

test("one click shows every board, with each entry's n and interval, its grader and its source", async (t) => {
  const { page, requests } = await browser.open(t);
  await link(page, "See real results").click();
  for (const board of boards) {
    await node(page, `gallery/tab/${board.benchmark}`).check();
    await says(page, `gallery/${board.id}/basis`, `Graded by ${board.grader}. ${board.source}`);
    for (const { name, n } of board.entries) {
      const rest = n ? `.*, n = ${n.toLocaleString("en")} ` : "[\\d.]+%, No n or interval published";
      await page.getByRole(board.run ? "button" : "img", { name: new RegExp(`^${name}: ${rest}`) }).waitFor();
    }
    await node(page, `gallery/${board.id}/details`).click();
    await says(page, `gallery/${board.id}/details/method`, board.departures[0]);
  }
  assert.deepEqual(fetched(requests), ["gallery.json"]);
  await page.reload();
  await node(page, `gallery/${boards.at(-1).id}`).waitFor();
});

test("an entry opens its model's replies, and Back returns to the gallery", async (t) => {
  const { page } = await browser.open(t, { at: "#gallery/evidence-flip" });
  await button(page, /^SmolLM2 1\.7B: /).click();
  await status(page, /^Finished/);
  assert.ok(await page.getByRole("radio", { name: /^SmolLM2 1\.7B/ }).isChecked());
  assert.equal(await node(page, "placing").count(), 0);
  assert.equal(await saveRun(page), readFileSync(galleryFile("evidence-flip.run"), "utf8"));
  await page.goBack();
  await node(page, "gallery/open-evidence-flip").waitFor();
});

test("Run this on my model asks the entry's own items, and the result is placed among them", async (t) => {
  const server = await serve(t, () => '{"action": "abstain", "answer": null, "evidence_ids": []}');
  const { page } = await browser.open(t, { at: "#gallery/evidence-flip" });
  await button(page, "Run this on my model").click();
  await chooseServer(page, server);
  await button(page, "Start the run").click();
  await says(page, "placing", /^Of 4 real results on this dataset/);
  assert.doesNotMatch(await node(page, "placing/caveats").textContent(), /They had/);
  assert.deepEqual(
    itemsOf(await saveRun(page)),
    itemsOf(readFileSync(galleryFile("evidence-flip.run"), "utf8")),
  );
});

test("a simulated result's place says so, and one on other questions has none", async (t) => {
  const { page } = await browser.open(t);
  await button(page, "Run the demo").click();
  await says(page, "placing/caveats", /^A simulated model’s place says nothing/);
  await chooseQuestions(page, "mine.csv", "question,answer\nWho?,Ada\nWhen?,1911\n");
  await says(page, "estimate", /./);
  await button(page, "Start the run").click();
  await says(page, "placing", /^No result in the gallery is comparable/);
  await says(page, "placing/scale", "Ten well-known models");
});

test("a gallery that cannot be fetched says so, and can be tried again", async (t) => {
  const { page } = await browser.open(t);
  await page.route("**/gallery.json", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await link(page, "See real results").click();
  await says(page, "gallery/fault", /gallery\.json.*503/);
  await button(page, "Try again").click();
  await says(page, "gallery/ten-models", "Refusal Index runs from");
});
