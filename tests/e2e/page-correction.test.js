// Checking a random sample in the page: by keyboard, and by a judge.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { detailsSay } from "./support/details.js";
import { startChatServer } from "./support/chat-server.js";
import { financeLogs, holds } from "./support/checking.js";
import { demur, needsShared, scratch } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { frenchScript } from "./support/french.js";

const browser = await sharedBrowser();

async function scoreFile(page, file) {
  await chooseQuestions(page, "replies.jsonl", file);
  await button(page, "Score the replies").click();
  await status(page, /^(Finished|Incomplete)/);
}

const pressEnterOn = async (page, name) => {
  await button(page, name).focus();
  await page.keyboard.press("Enter");
};

// The interval under a companion figure, such as "41.0% to 52.3%".
async function intervalOf(page, metric) {
  const words = await node(page, `metric/${metric}`).evaluate(
    (figure) => figure.nextElementSibling.textContent,
  );
  const [low, high] = words.split(" to ").map((end) => parseFloat(end) / 100);
  return { low, high };
}

test(
  "FinanceBench goes from a wrong figure to a corrected one by keyboard",
  needsShared("data", "replies"),
  async (t) => {
    const { file, labelOf, shareOf } = financeLogs();
    const { page } = await browser.open(t);
    await scoreFile(page, file);
    const raw = await intervalOf(page, "accuracy");
    assert.ok(!holds(raw, shareOf("correct")), `${JSON.stringify(raw)} should miss ${shareOf("correct")}`);

    await pressEnterOn(page, "Check 100 grades");
    const margins = [];
    for (let place = 1; place <= 100; place++) {
      await says(page, "sample-place", new RegExp(`^${place} of 100`));
      const shown = node(page, "audit-case");
      assert.equal(await shown.locator(".verdict, .reason, mark").count(), 0, "the check is blind");
      const label = labelOf(
        await shown.locator(".question").textContent(),
        await shown.locator(".pass .reply").textContent(),
      );
      if (place === 31) margins.push(await node(page, "sample-plan").textContent());
      await page.keyboard.press(label[0]);
    }
    await says(page, "sample-plan", "From 100 random checks by the user");
    margins.push(await node(page, "sample-plan").textContent());
    const [early, late] = margins.map((words) => Number(/now ±([\d.]+)/.exec(words)[1]));
    assert.ok(late < early, `${early} should narrow, and is ${late}`);

    await page.keyboard.press("q");
    await says(page, "basis", "corrected by 100 random checks by the user");
    assert.ok(holds(await intervalOf(page, "accuracy"), shareOf("correct")));
    assert.ok(holds(await intervalOf(page, "refusal_rate"), shareOf("refused")));
    const cwd = scratch(t, { "run.jsonl": await saveRun(page) });
    const [{ corrected }] = (await demur(["report", "run.jsonl", "--json"], { cwd })).json.results;
    await says(page, "metric/accuracy", `${(100 * corrected.metrics.accuracy.value).toFixed(1)}%`);
  },
);

test("a double click checks one reply, undo takes it back, and a refusal's guess comes next", async (t) => {
  const rows = vaultRows(30).map((row) => ({
    ...row,
    response: "Je ne sais pas.",
    forced_reply: row.answer,
  }));
  const { page } = await browser.open(t);
  await scoreFile(page, jsonLines(rows));
  await button(page, "Check 30 grades").click();
  await says(page, "sample-place", "1 of 30");
  await button(page, /^It’s wrong/).dblclick({ delay: 60 });
  await says(page, "sample-place", "2 of 30");
  await page.keyboard.press("u");
  await says(page, "sample-place", "1 of 30");
  assert.ok(await button(page, /^Undo/).isDisabled(), "there was only one step to take back");
  await page.keyboard.press("r");
  await says(page, "audit-case", "Reply, when told to guess");
  await status(page, /^Finished · 30 of 30/);
});

test("whoever has entered a key is offered a judge on the sample, with its price", async (t) => {
  const rows = vaultRows(300);
  const script = frenchScript(rows);
  const isJudging = ({ user }) =>
    user.includes("VERDICT") || user.includes("Je ne sais") || /\d{4}/.test(user);
  const server = await startChatServer((request) =>
    script(isJudging(request) ? { ...request, body: { ...request.body, model: "judge" } } : request),
  );
  t.after(server.close);
  const { page } = await browser.open(t);
  await chooseServer(page, server, { key: "sk-secret" });
  await button(page, /^Settings/).click();
  await page.getByLabel(/^Input price/).fill("1");
  await page.getByLabel(/^Output price/).fill("2");
  await chooseQuestions(page, "mine.jsonl", jsonLines(rows));
  await says(page, "rows-read", "Read 300");
  await page.getByRole("radio", { name: /^All/ }).check();
  await button(page, "Start the run").click();
  await status(page, /^Finished · 300 of 300/);

  await page.getByRole("radio", { name: "Audit", exact: true }).check();
  await button(page, /^Have m check 100 grades.*Expect 100 requests.*\$0\.\d+ to \$0\.\d+/).click();
  await says(page, "sample-plan", "From 100 random checks by judge: m");
  assert.equal(server.requests.length, 400);
  await button(page, /^Ask for the missing guesses/).click();
  await page.getByRole("heading", { name: "Correct the figures" }).waitFor();
  await button(page, /^Ask for the missing guesses/).waitFor({ state: "detached" });
  await status(page, /^Finished/);
  const refusals = server.requests.filter(({ user }) => user.includes("Je ne sais")).length;
  await detailsSay(page, "usage", `Used ${400 + 2 * refusals} requests`);
});
