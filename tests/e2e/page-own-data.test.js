// The user's own file in the page: dropped, picked or pasted; its columns; and replies collected elsewhere.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  drop,
  giveFile,
  nextFrame,
  node,
  revisit,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { startChatServer } from "./support/chat-server.js";
import { families } from "./support/evidence.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { COUNTS, csv, guesser, replyRows, withoutForced } from "./support/imported.js";
import { isForcedPass } from "./support/simpleqa.js";

const browser = await sharedBrowser();

const paste = (page, rows) =>
  page.evaluate((rows) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", rows);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, rows);

test("a corrected guess is run, stored, and used again to extend the run", async (t) => {
  const { page } = await browser.open(t);
  const file = csv(
    vaultRows(30).map(({ question, answer }, i) => ({
      Frage: question,
      Antwort: i === 1 ? "" : answer,
      Notiz: "<b>x</b>",
    })),
    ";",
  );
  await chooseQuestions(page, "fragen.csv", file);
  await says(page, "file-fault", /there is no "question" column/);
  await page.getByLabel("Question column").selectOption("Frage");
  await page.getByLabel("Answer column").selectOption("Antwort");
  await says(page, "rows-read", "Read 29 questions from 30 rows; 1 cannot be used.");
  await says(page, "unusable-rows", /fragen\.csv, line 3: it has no answer/);
  await says(page, "preview", /Frage → question.*Antwort → answer.*vault 0\?7001<b>x<\/b>/);
  await button(page, "Start the run").click();
  await page.getByRole("alert").filter({ hasText: "the file cannot be used yet" }).waitFor();

  await page.getByRole("checkbox", { name: "Go on without this row" }).check();
  await page.getByRole("radio", { name: "Other" }).check();
  await page.getByLabel("Number of questions").fill("10");
  await button(page, "Start the run").click();
  await status(page, /^Finished · 10 of 10/);
  const saved = await saveRun(page);
  assert.deepEqual(JSON.parse(saved.split("\n")[0]).experiment.columns, {
    answer: "Antwort",
    question: "Frage",
  });

  await revisit(page);
  await button(page, "Start the run").waitFor();
  await drop(page, "run.jsonl", saved);
  await button(page, "More").click();
  await giveFile(page, "Choose it again", "fragen.csv", file);
  await page.getByText("Chosen: fragen.csv, with 29 questions.").waitFor();
  await button(page, "Ask more questions").click();
  await status(page, /^Finished · 20 of 20/);
});

test("a dropped file finds its evaluation, and pasted replies are scored and completed", async (t) => {
  const rows = replyRows();
  const server = await startChatServer(guesser(rows));
  t.after(server.close);
  const { page } = await browser.open(t);
  await drop(page, "cases.jsonl", jsonLines(families(2)));
  await says(page, "rows-read", "Read 8 questions from 8 rows. None is left aside.");
  assert.ok(await page.getByRole("radio", { name: /^EvidenceFlip/ }).isChecked());
  await page.getByRole("radio", { name: /^AbstentionBench/ }).check();
  await says(page, "file-fault", /does not say whether abstaining is right/);

  await paste(page, csv(withoutForced(rows), "\t"));
  await says(page, "rows-read", "Read 60 replies from 60 rows.");
  await page.getByLabel("What to call the model").fill("m");
  await button(page, "Score the replies").click();
  await says(page, "reading", "Of 100 questions: 40 right, 20 wrong, 40 declined.");
  await status(page, /^Finished/);
  await button(page, "Set up the second pass").click();
  await says(page, "second-pass", /24 refusals/);
  assert.equal(await node(page, "index").textContent(), "Undefined");
  assert.match(await node(page, "metric/refusal_rate").textContent(), /^40(\.0)?%$/);

  await button(page, "Name the model to ask").click();
  await node(page, "second-url").fill(server.url);
  await nextFrame(page);
  await button(page, "Ask for the forced replies").click();
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), COUNTS);
  assert.deepEqual(
    server.requests.map(({ system }) => isForcedPass(system)),
    Array(24).fill(true),
  );
});
