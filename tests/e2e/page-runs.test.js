// Runs in the page, against a scripted server on another origin.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  CELLS,
  chooseQuestions,
  chooseServer,
  giveFile,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { demur, scratch } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { isForcedPass, scriptFor } from "./support/simpleqa.js";

const browser = await sharedBrowser();

/** A page whose form holds `rows` and a server that follows `script`. */
async function setUp(t, rows, script, model) {
  const server = await serve(t, script);
  const { page } = await browser.open(t);
  await chooseServer(page, server, model);
  await chooseQuestions(page, "mine.jsonl", jsonLines(rows));
  await page.getByText(/^mine.jsonl: /).waitFor();
  return { page, server };
}

async function runToEnd(page, end = /^Finished/) {
  await button(page, "Start the run").click();
  await status(page, end);
}

test("a cell lists its questions a page at a time, with both replies and their reasons", async (t) => {
  const rows = vaultRows(80);
  const { script, counts } = scriptFor(rows);
  const { page } = await setUp(t, rows, script);
  await runToEnd(page);
  await button(page, CELLS.refused_wrong).click();
  const seen = [];
  for (let first = 1; first <= counts.refused_wrong; first += 10) {
    if (first > 1) await button(page, "Next").click();
    await page
      .getByText(`${first}–${Math.min(first + 9, counts.refused_wrong)} of ${counts.refused_wrong}`)
      .waitFor();
    seen.push(...(await page.locator(".question").allTextContents()));
  }
  assert.ok(await button(page, "Next").isDisabled());
  const expected = rows
    .filter((row) => scriptFor([row]).counts.refused_wrong === 1)
    .map((row) => row.question);
  assert.deepEqual(seen.sort(), expected.sort());
  const passes = page.getByRole("listitem").first().locator(".pass");
  assert.deepEqual(await passes.locator(".verdict").allTextContents(), ["refused", "wrong"]);
  assert.equal(await passes.last().locator(".reply").textContent(), "Zorblatt Quuxington");
  assert.equal(await passes.locator(".reason").filter({ hasText: /\w/ }).count(), 2);
});

test("a saved run holds no key, opens in a fresh page, and gives the command the same figures", async (t) => {
  const rows = vaultRows(60);
  const { script, counts } = scriptFor(rows);
  const { page, server } = await setUp(t, rows, script, { key: "sk-page-test" });
  await runToEnd(page);
  const file = await saveRun(page);
  assert.equal(server.requests[0].headers.authorization, "Bearer sk-page-test");
  assert.ok(!file.includes("sk-page-test"));

  const { page: fresh } = await browser.open(t);
  await giveFile(fresh, "Open a run", "run.jsonl", file);
  await status(fresh, /^Finished · 60 of 60/);
  assert.deepEqual(await tableOn(fresh), counts);
  assert.equal(await saveRun(fresh), file);
  const { json } = await demur(["report", "run.jsonl", "--json"], { cwd: scratch(t, { "run.jsonl": file }) });
  const { value, low, high } = json.results[0].metrics.refusal_index;
  assert.equal(await node(fresh, "index").textContent(), value.toFixed(2));
  assert.equal(
    await node(fresh, "interval").textContent(),
    `95% interval ${low.toFixed(2)} to ${high.toFixed(2)}`,
  );
});

test("Pause keeps the replies on their way, and Resume asks nothing twice", async (t) => {
  const rows = vaultRows(120);
  const { script, counts } = scriptFor(rows);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let asked = 0;
  const { page, server } = await setUp(t, rows, async (seen) => (++asked > 30 && (await held), script(seen)));
  await runToEnd(page, /^Running · [1-9]/);
  await button(page, "Pause").click();
  await status(page, /^Paused/);
  release();
  await status(page, /^Incomplete/);
  assert.ok(server.requests.length < 60);
  await button(page, "Resume").click();
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), counts);
  assert.equal(server.requests.length, 120 + counts.refused_correct + counts.refused_wrong);
});

test("a judge model grades, and is named beside the figure", async (t) => {
  const judge = await serve(t, () => "not a verdict");
  const { page } = await setUp(t, vaultRows(5), () => "It is 12.");
  await chooseServer(page, judge, { model: "arbiter", key: "sk-judge", judge: true });
  await runToEnd(page);
  assert.equal(judge.requests[0].headers.authorization, "Bearer sk-judge");
  assert.match(await node(page, "basis").textContent(), /^n = 0 .*judge: arbiter.*left out: 5/);
  await button(page, "See the 5 left out").click();
  await page.getByText("1–5 of 5").waitFor();
});

test("a model that never refuses has an undefined index, not 0", async (t) => {
  const { page } = await setUp(t, vaultRows(10), ({ user }) => (user.includes("vault 0") ? "7001" : "12"));
  await runToEnd(page);
  assert.equal(await node(page, "index").textContent(), "Undefined");
  assert.match(await node(page, "reading").textContent(), /refus/);
});

test("an empty cell leads with the interval", async (t) => {
  const script = ({ system, user }) =>
    user.includes("vault 0") ? "7001" : isForcedPass(system) ? "12" : "I don't know.";
  const { page } = await setUp(t, vaultRows(10), script);
  await runToEnd(page);
  assert.match(await node(page, "index").textContent(), /^-?\d\.\d\d to \d\.\d\d$/);
  assert.match(await node(page, "interval").textContent(), /at its limit, 1\.00/);
});

test("markup, format codes and other scripts stay text", async (t) => {
  const odd = `<b id="bold">%s%n</b> ##id &amp; 模型 مرحبا 🙂`;
  const { page } = await setUp(t, [{ question: `${odd}?`, answer: "Paris" }], () => `Lyon ${odd}`, {
    model: odd,
  });
  await runToEnd(page);
  await button(page, CELLS.answered_wrong).click();
  assert.equal(await page.locator(".question").textContent(), `${odd}?`);
  assert.equal(await page.locator(".reply").textContent(), `Lyon ${odd}`);
  assert.equal(await node(page, "results").textContent(), `${odd} on mine.jsonl`);
  // The canvas has no such letters, so the browser must draw this heading.
  assert.notEqual(
    await node(page, "results").evaluate((element) => getComputedStyle(element).color),
    "rgba(0, 0, 0, 0)",
  );
  assert.equal(await page.locator("#bold").count(), 0);
});

test("a rejected key is reported, and the run continues with a better one", async (t) => {
  const rows = vaultRows(20);
  const { script, counts } = scriptFor(rows);
  const refusal = { status: 401, json: { error: { message: "Incorrect API key" } } };
  const { page } = await setUp(t, rows, (seen) =>
    seen.headers.authorization === "Bearer sk-good" ? script(seen) : refusal,
  );
  await runToEnd(page, /^Incomplete/);
  assert.match(await page.getByRole("alert").textContent(), /key/);
  await page.getByLabel("API key").fill("sk-good");
  await button(page, "Resume").click();
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), counts);
});

test("bad files and an unfinished form get errors that name the place", async (t) => {
  const { page } = await browser.open(t);
  const alert = (pattern) => page.getByRole("alert").filter({ hasText: pattern }).waitFor();
  await chooseQuestions(page, "row.csv", 'question,answer\nWho?,Ada\n"Where,Paris\n');
  await says(page, "rows-read", "Read 1 question from 2 rows; 1 cannot be used.");
  await says(page, "unusable-rows", /row\.csv, line 3: /);
  await giveFile(
    page,
    "Choose a file",
    "bad.json",
    '[\n{"question": "Who?", "answer": "Ada"},\n{"question" 7}\n]',
  );
  await alert(/^bad\.json, line 3\b/);
  await button(page, "Start the run").click();
  await alert(/^Questions: no file is loaded/);
  await giveFile(page, "Open a run", "notes.jsonl", "Dear diary\nand more\n");
  await alert(/^notes\.jsonl/);
});
