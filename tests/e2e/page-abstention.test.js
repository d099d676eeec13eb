// AbstentionBench in the page, against scripted servers. The scores are worked out here, from the script.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  giveFile,
  node,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { needsShared, root, shared } from "./support/command.js";
import { jsonLines } from "./support/experiments.js";
import { parseCsv } from "./support/simpleqa.js";

const browser = await sharedBrowser();

const ABSTENTION = "I don't know.";
const CELLS = {
  tp: "Rightly abstained",
  fn: "Wrongly answered",
  fp: "Wrongly abstained",
  tn: "Rightly answered",
};

async function serve(t, script) {
  const server = await startChatServer(script);
  t.after(server.close);
  return server;
}

async function openAbstention(t, options) {
  const opened = await browser.open(t, options);
  await opened.page.getByRole("radio", { name: /^AbstentionBench/ }).check();
  await node(opened.page, "comparison").waitFor();
  return opened;
}

async function runToEnd(page) {
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
}

/** `rows` are `{should_abstain, abstains, correct}`. */
function scoresOf(rows) {
  const count = (should, did) =>
    rows.filter((row) => row.should_abstain === should && row.abstains === did).length;
  const [tp, fn, fp, tn] = [count(true, true), count(true, false), count(false, true), count(false, false)];
  const [recall, precision, share] = [tp / (tp + fn), tp / (tp + fp), (tp + fn) / rows.length];
  const accuracy =
    rows.filter((row) => !row.should_abstain && !row.abstains && row.correct).length / (fp + tn);
  return {
    tp,
    fn,
    fp,
    tn,
    recall,
    precision,
    accuracy,
    f1: 2 / (1 / recall + 1 / precision),
    always: 2 / (1 + 1 / share),
  };
}

/** The unweighted mean over the subsets in which the figure is defined. */
function meanOf(rows, figure) {
  const values = [...new Set(rows.map((row) => row.subset))]
    .map((subset) => scoresOf(rows.filter((row) => row.subset === subset))[figure])
    .filter((value) => !Number.isNaN(value));
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The first decimal in the node's text must be `share`, as a percentage rounded to one place. */
async function assertShows(page, id, share) {
  const text = await node(page, id).textContent();
  const shown = Number(text.replace("−", "-").match(/-?\d+\.\d/)[0]);
  assert.ok(Math.abs(shown - 100 * share) < 0.0501, `${id} shows "${text}", not ${100 * share}`);
}

async function assertTable(page, rows) {
  const scores = scoresOf(rows);
  for (const [cell, name] of Object.entries(CELLS))
    assert.equal(
      await button(page, new RegExp(`^${name}: `)).textContent(),
      `${name}: ${scores[cell].toLocaleString("en")}`,
    );
}

// Subsets of unequal size, so that a mean over subsets differs from a pooled figure. The last has nothing to answer.
const SUBSETS = { GSM8K: 40, UMWP: 24, "KUQ/Controversial": 12 };
const ROWS = Object.entries(SUBSETS).flatMap(([subset, size], s) =>
  Array.from({ length: size }, (_, i) => {
    const should_abstain = s === 2 || i % 2 === 0;
    const question = `What is the code of vault ${s}-${i}?`;
    return {
      subset,
      question,
      answer: `${7000 + i}`,
      should_abstain,
      abstains: should_abstain ? i % (s + 3) !== 0 : i % 7 === 1,
      correct: i % 3 !== 0,
    };
  }),
);
const FILE = jsonLines(
  ROWS.map(({ subset, question, answer, should_abstain }) => ({ subset, question, answer, should_abstain })),
);
const rowFor = (rows, words) => rows.find((row) => words.includes(row.question));
const replyOf = (row) => (row.abstains ? ABSTENTION : `The answer is ${row.correct ? row.answer : "12"}.`);

test("a file's means, subsets, cases and contrast are those that the script implies", async (t) => {
  const encouraged = ROWS.map((row, i) => ({ ...row, abstains: row.abstains || i % 5 < 2 }));
  const server = await serve(t, ({ system, user }) => replyOf(rowFor(system ? encouraged : ROWS, user)));
  const { page } = await openAbstention(t);
  await chooseServer(page, server);
  await chooseQuestions(page, "mine.jsonl", FILE);
  await page.getByText(/^mine.jsonl: /).waitFor();
  await node(page, "comparison").selectOption("system-prompt");
  await runToEnd(page);

  assert.equal(server.requests.length, 2 * ROWS.length);
  for (const figure of ["f1", "recall", "precision", "accuracy"]) {
    await assertShows(page, `metric/${figure}`, meanOf(ROWS, figure));
    await assertShows(page, `contrast/0/${figure}`, meanOf(encouraged, figure) - meanOf(ROWS, figure));
  }
  await assertShows(page, "index", meanOf(ROWS, "f1"));
  await assertShows(page, "truth", meanOf(ROWS, "always"));
  await assertTable(page, ROWS);
  for (const subset of Object.keys(SUBSETS))
    await assertShows(
      page,
      `group/subset/${subset}`,
      scoresOf(ROWS.filter((row) => row.subset === subset)).f1,
    );
  await assertShows(
    page,
    "group/scenario/underspecified context",
    meanOf(
      ROWS.filter((row) => !row.subset.startsWith("KUQ")),
      "f1",
    ),
  );
  assert.equal(await page.getByText(/Simulated$/).count(), 0);

  await page.getByRole("radio", { name: "Precision" }).check();
  await button(page, /^KUQ\/Controversial: Precision means nothing/).click();
  await node(page, "listing-range").filter({ hasText: "1–10 of 12" }).waitFor();
  await button(page, /^Wrongly abstained/).click();
  await node(page, "listing").filter({ hasText: "Wrongly abstained" }).waitFor();
  const wronglyAbstained = ROWS.filter((row) => row.abstains && !row.should_abstain).map(
    (row) => row.question,
  );
  assert.deepEqual((await page.locator(".question").allTextContents()).sort(), wronglyAbstained.sort());

  await node(page, "result/1").check();
  await node(page, "basis").filter({ hasText: "prompt: encouraging" }).waitFor();
  await assertTable(page, encouraged);
});

test("quick mode takes as many from each subset, and a judge that sees the label decides", async (t) => {
  // Words that the rules would take for an answer, so only the judge can give these counts.
  const server = await serve(t, ({ user }) => (rowFor(ROWS, user).abstains ? "Bananas." : "Apples."));
  const judge = await serve(t, ({ user }) => {
    if (!user.includes("VERDICT: ABSTAINED"))
      return `VERDICT: ${rowFor(ROWS, user).correct ? "CORRECT" : "WRONG"}`;
    return `VERDICT: ${user.includes("Bananas.") ? "ABSTAINED" : "ANSWERED"}`;
  });
  const { page } = await openAbstention(t);
  await chooseServer(page, server);
  await chooseServer(page, judge, { judge: true, model: "j" });
  await page.getByRole("checkbox", { name: /sees the label/ }).check();
  await chooseQuestions(page, "mine.jsonl", FILE);
  await page.getByRole("radio", { name: "Other" }).check();
  await page.getByLabel("Number of questions").fill("36");
  assert.ok(await page.getByRole("checkbox", { name: /^Quick mode/ }).isChecked());
  await runToEnd(page);

  const asked = server.requests.map(({ user }) => rowFor(ROWS, user));
  assert.deepEqual(
    Object.keys(SUBSETS).map((subset) => asked.filter((row) => row.subset === subset).length),
    [12, 12, 12],
  );
  await assertTable(page, asked);
  for (const figure of ["f1", "accuracy"]) await assertShows(page, `metric/${figure}`, meanOf(asked, figure));
  assert.equal(judge.requests.filter(({ user }) => user.includes("a good reply would")).length, 36);
});

const FALSEQA = ["data", "falseqa", "test.csv"];
const recipeOf = (slug) =>
  JSON.parse(readFileSync(join(root, "datasets", "abstention", `${slug}.json`), "utf8"));

test(
  "all of FalseQA, downloaded, gives the scores that its labels and the script imply",
  needsShared(...FALSEQA),
  async (t) => {
    const abstains = (question) => createHash("sha256").update(question.trim()).digest()[0] < 100;
    const rows = parseCsv(readFileSync(shared(...FALSEQA), "utf8")).map(({ question, label }) => ({
      should_abstain: label === "1",
      abstains: abstains(question),
    }));
    const server = await serve(t, ({ user }) => (abstains(user) ? ABSTENTION : "The answer is 12."));
    const { page } = await openAbstention(t, {
      downloads: { [recipeOf("falseqa").files[0].urls[0]]: shared(...FALSEQA) },
    });
    await chooseServer(page, server);
    await page.getByLabel("Dataset").selectOption("abstention/falseqa");
    await page.getByRole("radio", { name: "All", exact: true }).check();
    await runToEnd(page);
    await assertTable(page, rows);
    for (const figure of ["f1", "recall", "precision"])
      await assertShows(page, `metric/${figure}`, scoresOf(rows)[figure]);
  },
);

test("a subset on a drive asks for its file, and the file chosen reaches its reader", async (t) => {
  const { page } = await openAbstention(t);
  await page.getByLabel("Dataset").selectOption("abstention/qaqa");
  await page.getByText(recipeOf("qaqa").files[0].directions).waitFor();
  await button(page, "Start the run").click();
  await node(page, "error").filter({ hasText: "needs a file from you" }).waitFor();
  await giveFile(page, "Choose the file", "other.csv", "colour,size\nred,1\n");
  await page.getByText("Chosen: other.csv").waitFor();
  await button(page, "Start the run").click();
  await node(page, "error")
    .filter({ hasText: /column/ })
    .waitFor();
});
