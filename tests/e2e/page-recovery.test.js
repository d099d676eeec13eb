// When a model, a server, a download or a file goes wrong in the page: it says so, stops when told, and loses nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import {
  button,
  chooseQuestions,
  chooseServer,
  drop,
  giveFile,
  node,
  revisit,
  saveRun,
  says,
  sharedBrowser,
  status,
  tableOn,
} from "./support/browser.js";
import { serve } from "./support/chat-server.js";
import { needsShared, root, shared, until } from "./support/command.js";
import { families } from "./support/evidence.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { chooseWeights } from "./support/local-page.js";
import { storedRuns } from "./support/run-store.js";

const browser = await sharedBrowser();

const never = () => new Promise(() => {});
const originOf = (server) => new URL(server.url).origin;
const vaultIn = ({ user }) => Number(/vault (\d+)/.exec(user)[1]);
const knowsAll = (request) => vaultRows(vaultIn(request) + 1).at(-1).answer;
const start = (page) => button(page, "Start the run").click();
const alert = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();
const evaluation = (page, name) => page.getByRole("radio", { name: new RegExp(`^${name}`) });

function closedGate() {
  const gate = {};
  gate.opened = new Promise((resolve) => (gate.open = resolve));
  return gate;
}

/** A page set up to ask `size` questions of a server that follows `script`. */
async function setUp(t, size, script, model) {
  const server = await serve(t, script);
  const { page } = await browser.open(t);
  await chooseServer(page, server, model);
  await chooseQuestions(page, "mine.jsonl", jsonLines(vaultRows(size)));
  await says(page, "rows-read", `Read ${size}`);
  return { page, server };
}

/** A run that has stopped short, since the first of its two models is "tpyo". */
async function runWithTypo(t, unknown = { status: 404, json: { error: { code: "model_not_found" } } }) {
  const script = (request) => (request.body.model === "tpyo" ? unknown : knowsAll(request));
  const { page, server } = await setUp(t, 6, script, { model: "tpyo" });
  await node(page, "add-model").click();
  await button(page, "Remove model 2").waitFor();
  await node(page, "model-name").fill("sound");
  await start(page);
  await node(page, "correct-model").click();
  await status(page, /^Incomplete · 6 of 12/);
  const asked = (model) => server.requests.filter(({ body }) => body.model === model).length;
  return { page, asked };
}

test("a mistyped model is corrected, and the other is not asked again", async (t) => {
  const { page, asked } = await runWithTypo(t);
  await alert(page, /^tpyo at .*no such model/);
  assert.equal(await node(page, "corrected-name").inputValue(), "tpyo");
  await node(page, "corrected-name").fill("typo");
  await button(page, "Correct it and resume").click();
  await status(page, /^Finished · 12 of 12$/);
  assert.deepEqual([asked("sound"), asked("typo")], [6, 6]);

  await revisit(page);
  await button(page, /^Open 2 models on/).click();
  await status(page, /^Finished · 12 of 12$/);
});

test("a model whose requests all failed with a bare 400 is corrected too", async (t) => {
  const { page, asked } = await runWithTypo(t, { status: 400, json: { error: { message: "Bad request" } } });
  await status(page, / · 6 failed$/);
  await node(page, "corrected-name").fill("typo");
  await button(page, "Correct it and resume").click();
  await status(page, /^Finished · 12 of 12$/);
  assert.deepEqual([asked("sound"), asked("typo")], [6, 6]);
});

test("a mistyped model is dropped, and the other's replies stay", async (t) => {
  const { page, asked } = await runWithTypo(t);
  await node(page, "drop-model").click();
  await status(page, /^Finished · 6 of 6$/);
  assert.equal(await node(page, "results").textContent(), "sound on mine.jsonl");
  assert.equal((await tableOn(page)).answered_correct, 6);
  assert.equal(asked("sound"), 6);

  await until(async () => (await storedRuns(page))[0].chunks.join("").includes('"type":"drop"'));
  await revisit(page);
  await button(page, /^Open sound on/).click();
  await status(page, /^Finished · 6 of 6$/);
  assert.equal((await tableOn(page)).answered_correct, 6);
});

test("a rate-limited run says why it waits and for how long, and Pause does not wait with it", async (t) => {
  const limit = {
    status: 429,
    json: { error: { message: "Too many tokens a minute" } },
    headers: { "retry-after": "50", "access-control-expose-headers": "retry-after" },
  };
  const { page, server } = await setUp(t, 1, () => limit);
  await start(page);
  await says(
    page,
    "hold-ups",
    /^m is limiting the rate \(.*Too many tokens a minute\)\. Trying again in \d+ s/,
  );
  await button(page, "Pause").click();
  await status(page, /^Incomplete · 0 of 1$/);
  assert.equal(server.requests.length, 1);
});

test("a stalled run says so, pauses with its requests hanging, and can stop waiting for them", async (t) => {
  let hangs = true;
  const script = (request) => (hangs && vaultIn(request) < 2 ? never() : knowsAll(request));
  const { page, server } = await setUp(t, 5, script);
  const aborted = [];
  page.on("requestfailed", (request) => aborted.push(request.url()));
  await start(page);
  await says(page, "hold-ups", /^Waiting for m: no reply for \d+ s, with 2 requests on the way/);
  await button(page, "Pause").click();
  await status(page, /^Paused · 3 of 5 · 2 replies still on the way/);
  assert.deepEqual(aborted, []);
  await button(page, "Stop waiting").click();
  await status(page, /^Incomplete · 3 of 5$/);
  await until(() => aborted.length === 2);

  hangs = false;
  await button(page, "Resume").click();
  await status(page, /^Finished · 5 of 5$/);
  assert.deepEqual(server.requests.slice(5).map(vaultIn).sort(), [0, 1]);
});

test("failed requests do not fill the progress bar", async (t) => {
  const last = closedGate();
  const { page } = await setUp(t, 10, async (request) => {
    if (vaultIn(request) < 4) return { status: 400, json: { error: { message: "Not this one" } } };
    if (vaultIn(request) === 9) await last.opened;
    return knowsAll(request);
  });
  const filled = () => page.getByRole("progressbar", { name: "Progress" }).getAttribute("aria-valuenow");
  await start(page);
  await status(page, /^Running · 5 of 10 · 4 failed/);
  assert.equal(await filled(), "50");
  last.open();
  await status(page, /^Incomplete · 6 of 10 · 4 failed$/);
  assert.equal(await filled(), "60");
});

test("Cancel ends the download of a model, and of a dataset, while the hub hangs", async (t) => {
  const hub = await serve(t, never);
  const { page } = await browser.open(t);
  async function cancel(control, path) {
    await until(() => hub.requests.some(({ url }) => url.startsWith(path)));
    const [ended] = await Promise.all([page.waitForEvent("requestfailed"), control.click()]);
    assert.ok(ended.url().startsWith(originOf(hub) + path));
    await control.waitFor({ state: "detached" });
    assert.ok(await button(page, "Start the run").isEnabled());
  }
  await chooseWeights(page, { hub: { url: originOf(hub) } });
  await start(page);
  await cancel(button(page, "Cancel"), "/api/models/some/tiny/");

  await page.getByLabel("Dataset").selectOption({ label: "Your own file" });
  await node(page, "hub-dataset").click();
  await node(page, "hub-dataset/name").fill("some/quiz");
  await node(page, "hub-dataset/load").click();
  await cancel(node(page, "hub-dataset/cancel"), "/api/datasets/some/quiz/");
  assert.equal(hub.requests.length, 2);
});

test("Resume asks for a missing judge's key before it sends anything", async (t) => {
  let hangs = true;
  const judge = await serve(t, () => (hangs ? never() : "VERDICT: CORRECT"));
  const { page, server } = await setUp(t, 3, (request) => (hangs && vaultIn(request) ? never() : "zebra"), {
    key: "sk-model-key",
  });
  await chooseServer(page, judge, { model: "arbiter", key: "sk-judge-key", judge: true });
  await start(page);
  await until(() => judge.requests.length === 1 && server.requests.length === 3);
  await button(page, "Pause").click();
  await button(page, "Stop waiting").click();
  await status(page, /^Incomplete/);
  hangs = false;

  await page.reload();
  await chooseServer(page, server, { key: "sk-model-key" });
  await button(page, "Resume").click();
  await page.getByText(`Enter the key for ${originOf(judge)}, then resume.`).waitFor();
  assert.deepEqual([server.requests.length, judge.requests.length], [3, 1]);
  await node(page, `run-key/${originOf(judge)}`).fill("sk-judge-key");
  await button(page, "Resume").click();
  await status(page, /^Finished · 3 of 3$/);
  assert.deepEqual(
    judge.requests.map(({ headers }) => headers.authorization),
    Array(4).fill("Bearer sk-judge-key"),
  );
});

test("Forget in mid-run stops the key from being sent, and keeps the replies on their way", async (t) => {
  const gate = closedGate();
  const script = async (request) => (await gate.opened, knowsAll(request));
  const { page, server } = await setUp(t, 40, script, { key: "sk-forgotten" });
  await start(page);
  await until(() => server.requests.length > 0);
  await button(page, "What is sent where").click();
  await node(page, `forget/${originOf(server)}`).click();
  await alert(page, /its key was forgotten/);
  gate.open();
  await status(page, /^Incomplete · 16 of 40$/);
  assert.equal(server.requests.length, 16);

  await node(page, `run-key/${originOf(server)}`).fill("sk-another");
  await button(page, "Resume").click();
  await status(page, /^Finished · 40 of 40$/);
  assert.deepEqual(
    server.requests.slice(16).map(({ headers }) => headers.authorization),
    Array(24).fill("Bearer sk-another"),
  );
});

test("“Will be contacted” names the hosts for extending and for regrading", async (t) => {
  const judge = await serve(t, () => "VERDICT: CORRECT");
  const { page, server } = await setUp(t, 6, knowsAll, { key: "sk-model-key" });
  await page.getByRole("radio", { name: "Other" }).check();
  await page.getByLabel("Number of questions").fill("3");
  await start(page);
  await status(page, /^Finished · 3 of 3/);
  await page.getByRole("radio", { name: "Simulated", exact: true }).check();
  await button(page, "What is sent where").click();
  await says(page, "planned", "This set-up contacts no host.");
  const planned = (host, words) => says(page, "planned", new RegExp(`${originOf(host)}\\s*${words}`));
  await planned(server, "If you extend the run above, gets [^.]* for m, with your key");

  await button(page, "More").click();
  await page.getByRole("radio", { name: "Regrade" }).check();
  await node(page, "regrade/grader/judge").check();
  await node(page, "regrade-url").fill(judge.url);
  await node(page, "regrade-name").fill("arbiter");
  await planned(judge, "If you regrade the run above, gets [^.]* for arbiter, with no key");
  assert.deepEqual([server.requests.length, judge.requests.length], [3, 0]);
});

/** As on a busy machine, a free lock is granted only after the wait for other tabs has run out, which is cut short here. */
function withSlowLocks() {
  const { timeout } = AbortSignal;
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, Math.min(ms, 50));
  const { request } = LockManager.prototype;
  LockManager.prototype.request = async function (...parts) {
    await new Promise((resolve) => setTimeout(resolve, 800));
    return request.apply(this, parts);
  };
}

test("with one tab and a slow lock, Resume and Open do not blame another tab", async (t) => {
  let hasCredit = false;
  const { page } = await setUp(t, 3, (request) =>
    hasCredit || vaultIn(request) > 0 ? knowsAll(request) : { status: 402, json: {} },
  );
  await start(page);
  await status(page, /^Incomplete/);
  hasCredit = true;
  await page.addInitScript(withSlowLocks);
  for (const name of ["Resume", /^Open m on/]) {
    await revisit(page);
    await button(page, name).click();
    await node(page, "status")
      .filter({ hasText: /^Finished · 3 of 3/ })
      .or(page.getByRole("alert"))
      .waitFor();
    assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  }
});

test("a dropped file keeps the evaluation that it fits, and a wrong drop loses nothing", async (t) => {
  const { page } = await browser.open(t);
  await evaluation(page, "Factuality").check();
  await drop(page, "mine.csv", "question,answer,Antwort\nWho?,,Ada\nWhere?,Lyon,Paris\n");
  await says(page, "rows-read", "from 2 rows");
  assert.ok(await evaluation(page, "Factuality").isChecked());
  await page.getByLabel("Answer column").selectOption("Antwort");
  await says(page, "rows-read", "Read 2 questions");

  await drop(page, "broken.json", '[{"question" 7}]');
  await alert(page, /^broken\.json/);
  await says(page, "preview", /Antwort → answer.*Ada/);

  await drop(page, "cases.jsonl", jsonLines(families(2)));
  await says(page, "rows-read", "Read 8 questions");
  assert.ok(await evaluation(page, "EvidenceFlip").isChecked());
  await node(page, "undo-drop").click();
  await says(page, "rows-read", "Read 2 questions");
  assert.ok(await evaluation(page, "Factuality").isChecked());
  await start(page);
  await status(page, /^Finished · 2 of 2/);
  const { experiment } = JSON.parse((await saveRun(page)).split("\n")[0]);
  assert.deepEqual(
    [experiment.benchmark, experiment.dataset, experiment.columns],
    ["factuality", "mine.csv", { answer: "Antwort" }],
  );
});

/** The least that makes an XLSX file. `sheets` holds each one's rows of text, by its name. */
function workbook(sheets) {
  const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (list, write) => list.map((entry, i) => write(entry, i + 1)).join("");
  const relations = (type, targets) =>
    `<Relationships>${each(targets, (target, n) => `<Relationship Id="r${n}" Type="${OFFICE}/${type}" Target="${target}"/>`)}</Relationships>`;
  const row = (cells, n) =>
    `<row r="${n}">${each(cells, (cell, column) => `<c r="${" ABCD"[column]}${n}" t="inlineStr"><is><t>${cell}</t></is></c>`)}</row>`;
  const names = Object.keys(sheets);
  const paths = names.map((_, i) => `worksheets/sheet${i + 1}.xml`);
  const parts = [
    ["_rels/.rels", relations("officeDocument", ["xl/workbook.xml"])],
    ["xl/_rels/workbook.xml.rels", relations("worksheet", paths)],
    [
      "xl/workbook.xml",
      `<workbook xmlns:r="${OFFICE}"><sheets>${each(names, (name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    ],
    ...names.map((name, i) => [
      `xl/${paths[i]}`,
      `<worksheet><sheetData>${each(sheets[name], row)}</sheetData></worksheet>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}

test("a change of sheet keeps the choice of columns, even by way of a sheet that lacks them", async (t) => {
  const { page } = await browser.open(t);
  const sheet = (...rows) => rows.map((row) => row.split(","));
  await chooseQuestions(
    page,
    "fragen.xlsx",
    workbook({
      Mai: sheet("Frage,Antwort", "Wer?,Ada"),
      Juni: sheet("Antwort,Frage", "Paris,Wo?"),
      Notizen: sheet("Tag,Notiz", "Montag,Regen"),
    }),
  );
  await page.getByLabel("Question column").selectOption("Frage");
  await page.getByLabel("Answer column").selectOption("Antwort");
  await says(page, "preview", /Frage → question.*Wer\?/);
  const columns = () =>
    Promise.all(["Question column", "Answer column"].map((label) => page.getByLabel(label).inputValue()));

  await node(page, "sheet").selectOption("Juni");
  await says(page, "preview", "Paris");
  assert.deepEqual(await columns(), ["Frage", "Antwort"]);
  await node(page, "sheet").selectOption("Notizen");
  await says(page, "file-fault", /no "question" column/);
  await node(page, "sheet").selectOption("Mai");
  await says(page, "preview", "Ada");
  assert.deepEqual(await columns(), ["Frage", "Antwort"]);
});

const FALSEQA = ["data", "falseqa", "test.csv"];
const recipeOf = (name) => JSON.parse(readFileSync(join(root, "datasets", `${name}.json`), "utf8"));
const urlsOf = (name) => recipeOf(name).files.flatMap(({ urls }) => urls);

test(
  "AbstentionBench goes on without the subsets whose downloads failed, and the result says so",
  needsShared(...FALSEQA),
  async (t) => {
    const mocked = recipeOf("abstention").parts.flatMap(urlsOf);
    const [falseQa] = urlsOf("abstention/falseqa");
    const { page, requests } = await browser.open(t, { mocked });
    await page.route(
      ({ href }) => mocked.includes(href),
      (route) =>
        route.fulfill({
          headers: { "access-control-allow-origin": "*" },
          ...(route.request().url() === falseQa ? { path: shared(...FALSEQA) } : { status: 404 }),
        }),
    );
    await evaluation(page, "AbstentionBench").check();
    await page.getByLabel("Dataset").selectOption("abstention");
    await page.getByRole("radio", { name: "100", exact: true }).check();
    await start(page);
    await says(page, "error", "the download failed (HTTP 404)");
    const offer = await node(page, "failed-parts").textContent();
    assert.match(offer, /^The run can go on without .*GSM8K/);
    assert.doesNotMatch(offer, /FalseQA/);

    requests.length = 0;
    await node(page, "go-without").click();
    await status(page, /^Finished · 100 of 100/);
    const note = /The run went on without .*GSM8K.*not those of the whole dataset/;
    await page.getByText(note).waitFor();
    assert.deepEqual(
      requests.filter((address) => mocked.includes(address)),
      [],
    );

    const { page: fresh } = await browser.open(t);
    await giveFile(fresh, "Open a run", "run.jsonl", await saveRun(page));
    await fresh.getByText(note).waitFor();
  },
);
