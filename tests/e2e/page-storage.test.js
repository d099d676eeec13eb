// Nothing is lost in the page: reloads, second tabs, full storage, and changes to a stored run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  button,
  chooseQuestions,
  chooseServer,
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
import { detailsSay } from "./support/details.js";
import { startChatServer } from "./support/chat-server.js";
import { demur, scratch, until } from "./support/command.js";
import { jsonLines, vaultRows } from "./support/experiments.js";
import { storedRuns, writeVersion1 } from "./support/run-store.js";
import { scriptFor } from "./support/simpleqa.js";

const browser = await sharedBrowser();

const alert = (page, pattern) => page.getByRole("alert").filter({ hasText: pattern }).waitFor();
const start = (page) => button(page, "Start the run").click();
const requestsFor = (counts) =>
  counts.answered_correct + counts.answered_wrong + 2 * (counts.refused_correct + counts.refused_wrong);

/** A page set up to ask `size` questions. The server answers `gate.open` requests, and holds the rest until `gate.lift()`. */
async function setUp(t, size, { open = Infinity, fault = () => undefined, key, before } = {}) {
  const rows = vaultRows(size);
  const { script, counts } = scriptFor(rows);
  const gate = { open };
  const lifted = new Promise((resolve) => (gate.lift = resolve));
  const server = await startChatServer(
    async (seen) => (server.requests.length > gate.open && (await lifted), fault(seen) ?? script(seen)),
  );
  t.after(server.close);
  const { page, requests } = await browser.open(t, { before });
  await chooseServer(page, server, { key });
  await chooseQuestions(page, "mine.jsonl", jsonLines(rows));
  await page.getByText(/^mine.jsonl: /).waitFor();
  return { page, requests, server, rows, counts, gate };
}

const repliesIn = (text) => text.match(/^\{"type":"reply"/gm)?.length ?? 0;
const storedReplies = async (page) => repliesIn((await storedRuns(page))[0]?.chunks.join("") ?? "");

async function reload(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
}

async function countsInFile(t, file) {
  const { json } = await demur(["report", "run.jsonl", "--json"], { cwd: scratch(t, { "run.jsonl": file }) });
  return json.results[0].counts;
}

test("after a reload in mid-run, one click resumes and asks again only what was in flight", async (t) => {
  const { page, server, counts, gate } = await setUp(t, 80, { open: 40 });
  await start(page);
  await until(async () => (await storedReplies(page)) === 40);
  await reload(page);
  await status(page, /^Incomplete · [1-9]\d of 80/);
  await revisit(page);
  await says(page, "offer", /^Unfinished · [1-9]\d of 80/);
  const inFlight = server.requests.length - 40;
  assert.ok(inFlight <= 16);
  gate.lift();
  await button(page, "Resume").click();
  await status(page, /^Finished · 80 of 80/);
  assert.deepEqual(await tableOn(page), counts);
  assert.equal(server.requests.length, requestsFor(counts) + inFlight);
  await detailsSay(
    page,
    "usage",
    new RegExp(`^Used ${requestsFor(counts)} requests.*stored in this browser$`),
  );
  assert.deepEqual(await countsInFile(t, await saveRun(page)), counts);
});

test("no request leaves while earlier replies wait to be stored", async (t) => {
  const { page, requests, server, counts, gate } = await setUp(t, 60, { open: 0 });
  await start(page);
  await until(() => server.requests.length > 0);
  // A transaction that stays open keeps the page's writes waiting.
  await page.evaluate(async () => {
    const request = indexedDB.open("demur");
    await new Promise((resolve) => (request.onsuccess = resolve));
    const runs = request.result.transaction("runs", "readwrite").objectStore("runs");
    (function spin() {
      if (!window.unblocked) runs.count().onsuccess = spin;
    })();
  });
  gate.lift();
  await says(page, "usage", /^Used 16 requests/);
  await nextFrame(page);
  assert.equal(requests.filter((address) => address.startsWith(server.url)).length, 16);
  assert.equal(server.requests.length, 16);
  await page.evaluate(() => (window.unblocked = true));
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), counts);
});

test("a run that used a key asks for it again, and stores none", async (t) => {
  const { page, server, counts, gate } = await setUp(t, 20, { open: 5, key: "sk-stored-test" });
  await start(page);
  await until(async () => (await storedReplies(page)) === 5);
  await reload(page);
  assert.ok(!JSON.stringify(await storedRuns(page)).includes("sk-stored-test"));
  await button(page, "Resume").click();
  await page.getByText(/^Keys are not stored with a run/).waitFor();
  gate.lift();
  await page.getByLabel(/^Key for /).fill("sk-stored-test");
  await button(page, "Resume").click();
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), counts);
  assert.ok(server.requests.every(({ headers }) => headers.authorization === "Bearer sk-stored-test"));
});

const withoutWebLocks = () => void delete Navigator.prototype.locks;

for (const [how, before] of [
  ["with Web Locks", undefined],
  ["without Web Locks", withoutWebLocks],
]) {
  test(`a second tab can resume or delete a run only once the first is closed, ${how}`, async (t) => {
    const { page, counts, gate } = await setUp(t, 30, { open: 10, before });
    await start(page);
    await until(async () => (await storedReplies(page)) === 10);
    const second = await page.context().newPage();
    if (before) await second.addInitScript(before);
    await second.goto(browser.url);
    await button(second, /^Delete m on/).click();
    await alert(second, /open in another tab/);
    await second.reload();
    await button(second, "Resume").click();
    await alert(second, /open in another tab/);
    await page.close();
    gate.lift();
    await button(second, "Resume").click();
    await status(second, /^Finished/);
    assert.deepEqual(await tableOn(second), counts);
  });
}

test("a run whose lock is slow to be let go opens once it is", async (t) => {
  const { page } = await setUp(t, 3);
  await start(page);
  await status(page, /^Finished/);
  await revisit(page);
  const [{ row }] = await storedRuns(page);
  await page.evaluate(
    (id) =>
      new Promise((held) =>
        navigator.locks.request(`demur-run-${id}`, () => {
          held();
          const tabs = (window.tabs = new BroadcastChannel("demur-runs"));
          return new Promise((release) => (tabs.onmessage = () => setTimeout(release, 1000)));
        }),
      ),
    row.id,
  );
  await button(page, /^Open m on/).click();
  await status(page, /^Finished · 3 of 3/);
});

function withQuota() {
  const { add } = IDBObjectStore.prototype;
  window.room = 3;
  IDBObjectStore.prototype.add = function (...parts) {
    if (window.room-- <= 0) throw new DOMException("", "QuotaExceededError");
    return add.apply(this, parts);
  };
}

test("full storage pauses the run, Save is whole, and the run goes on once there is room", async (t) => {
  const { page, server, counts } = await setUp(t, 100, { before: withQuota });
  await start(page);
  await alert(page, /storage is full/);
  await status(page, /^Incomplete/);
  assert.ok((await storedReplies(page)) < server.requests.length && server.requests.length < 100);
  assert.equal(repliesIn(await saveRun(page)), server.requests.length);
  await page.evaluate(() => (window.room = Infinity));
  await button(page, "Try storing again").click();
  await status(page, /^Finished/);
  assert.equal(server.requests.length, requestsFor(counts));
  assert.deepEqual(await countsInFile(t, (await storedRuns(page))[0].chunks.join("")), counts);
});

test("the browser's own quota stops a run before it spends anything, and it can go on unstored", async (t) => {
  const { page, server, counts } = await setUp(t, 20);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(browser.url).origin, quotaSize: 1 });
  await start(page);
  await alert(page, /storage is full/);
  assert.equal(server.requests.length, 0);
  await button(page, "Go on without storing").click();
  await status(page, /^Finished/);
  await detailsSay(page, "usage", /not stored$/);
  // It is replaced only if the user agrees.
  await Promise.all([page.waitForEvent("dialog").then((dialog) => dialog.dismiss()), start(page)]);
  assert.deepEqual(await countsInFile(t, await saveRun(page)), counts);
  assert.equal(server.requests.length, requestsFor(counts));
});

test("if the site's data is cleared in mid-run, the run pauses and Save still has every reply", async (t) => {
  const { page, server, gate } = await setUp(t, 60, { open: 10 });
  await start(page);
  await until(async () => (await storedReplies(page)) === 10);
  await writeVersion1(page, []);
  gate.lift();
  await alert(page, /changed or deleted elsewhere/);
  await status(page, /^Incomplete/);
  const file = await saveRun(page);
  assert.equal(repliesIn(file), server.requests.length);
  assert.deepEqual(await countsInFile(t, file), await tableOn(page));
});

test("Retry asks only what failed", async (t) => {
  let broken = true;
  const fault = ({ user }) =>
    broken && /vault [12]\?/.test(user) ? { status: 400, json: { error: { message: "no" } } } : undefined;
  const { page, server, counts } = await setUp(t, 20, { fault });
  await start(page);
  await status(page, /^Incomplete/);
  const asked = server.requests.length;
  broken = false;
  await button(page, "Retry the 2 failed").click();
  await status(page, /^Finished/);
  assert.deepEqual(await tableOn(page), counts);
  assert.ok(server.requests.slice(asked).every(({ user }) => /vault [12]\?/.test(user)));
});

test("more questions extend a run, but not from a changed file", async (t) => {
  const { page, server, rows, counts } = await setUp(t, 120);
  await page.getByRole("radio", { name: "100", exact: true }).check();
  await start(page);
  await status(page, /^Finished · 100 of 100/);
  await button(page, "More").click();
  await giveFile(page, "Choose it again", "edited.jsonl", jsonLines(rows.slice(1)));
  await page.getByText(/^Chosen: edited/).waitFor();
  await button(page, "Ask more questions").click();
  await alert(page, /the dataset has changed.*120.*119/);
  await giveFile(page, "Choose it again", "mine.jsonl", jsonLines(rows));
  await page.getByText(/^Chosen: mine/).waitFor();
  await button(page, "Ask more questions").click();
  await status(page, /^Finished · 120 of 120/);
  assert.deepEqual(await tableOn(page), counts);
  assert.equal(server.requests.length, requestsFor(counts));
});

test("regrading, by a judge and back by the rules, asks the model nothing", async (t) => {
  const judge = await startChatServer(() => "not a verdict");
  t.after(judge.close);
  const { page, server, counts } = await setUp(t, 12);
  await start(page);
  await status(page, /^Finished/);
  const regrade = async (grader, choose) => {
    await button(page, "More").click();
    await page.getByRole("radio", { name: "Regrade" }).check();
    await node(page, `regrade/grader/${grader}`).check();
    await choose?.();
    await button(page, "Regrade").click();
  };
  await regrade("judge", async () => {
    await node(page, "regrade-url").fill(judge.url);
    await node(page, "regrade-name").fill("arbiter");
  });
  await says(page, "regrading", "12 could not be read");
  await button(page, "Switch with what it has").click();
  await node(page, "basis")
    .filter({ hasText: /judge: arbiter.*left out: 12/ })
    .waitFor();
  await status(page, /^Finished/);
  assert.ok(judge.requests.length >= 12);
  await regrade("rules");
  await node(page, "basis")
    .filter({ hasText: /^n = 12 .*rules/ })
    .waitFor();
  assert.deepEqual(await tableOn(page), counts);
  assert.equal(server.requests.length, requestsFor(counts));
});

test("an opened file is stored once it goes on, and a budget pauses it until it is lifted", async (t) => {
  const { page, server, counts } = await setUp(t, 40);
  await start(page);
  await status(page, /^Finished/);
  const unasked = (await saveRun(page)).split("\n").filter((line) => /^\{"type":"(header|item)"/.test(line));
  const { page: fresh } = await browser.open(t);
  await giveFile(fresh, "Open a run", "run.jsonl", `${unasked.join("\n")}\n`);
  await status(fresh, /^Incomplete · 0 of 40/);
  assert.deepEqual(await storedRuns(fresh), []);
  await button(fresh, "More").click();
  await fresh.getByRole("radio", { name: "Budget" }).check();
  await fresh.getByLabel("Requests in all").fill("10");
  await button(fresh, "Set it and resume").click();
  await alert(fresh, /budget/);
  await status(fresh, /^Incomplete/);
  assert.equal(await storedReplies(fresh), 10);
  await fresh.getByLabel("Requests in all").fill("");
  await button(fresh, "Set it and resume").click();
  await status(fresh, /^Finished/);
  assert.deepEqual(await tableOn(fresh), counts);
  assert.equal(server.requests.length, 2 * requestsFor(counts));
});

test("one model is paused for its key while another goes on, and is resumed in place", async (t) => {
  const { page, server, rows, counts, gate } = await setUp(t, 10);
  const { script } = scriptFor(rows);
  const strict = await startChatServer((seen) =>
    seen.headers.authorization === "Bearer sk-good" ? script(seen) : { status: 401, json: {} },
  );
  t.after(strict.close);
  await start(page);
  await status(page, /^Finished/);
  const [header, ...records] = (await saveRun(page))
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  header.experiment.models.push({ ...header.experiment.models[0], model: "strict", base_url: strict.url });
  await giveFile(
    page,
    "Open a run",
    "two.jsonl",
    jsonLines([header, ...records.filter(({ type }) => type === "item")]),
  );
  await status(page, /^Incomplete · 0 of 20/);
  gate.open = 0;
  await button(page, "Resume").click();
  await alert(page, /^strict at .*key/);
  await status(page, /^Running/);
  await page.getByLabel(`Key for ${new URL(strict.url).origin}`).fill("sk-good");
  await button(page, "Resume the paused models").click();
  await status(page, /^Paused/);
  gate.lift();
  await status(page, /^Finished · 20 of 20/);
  assert.equal(server.requests.length, 2 * requestsFor(counts));
  assert.ok(server.requests.every(({ headers }) => !headers.authorization));
});

test("a run ends, retries and all, with no frames and with the window's timers stalled", async (t) => {
  const failedOnce = new Set();
  const fault = ({ user }) =>
    /vault 1\d\?/.test(user) && !failedOnce.has(user)
      ? (failedOnce.add(user), { status: 500, json: {} })
      : undefined;
  const { page, counts, gate } = await setUp(t, 12, { open: 0, fault });
  await start(page);
  await status(page, /^Running/);
  await page.evaluate(() => void (window.requestAnimationFrame = window.setTimeout = () => 0));
  gate.lift();
  await until(async () => (await storedRuns(page))[0].row.summary.complete);
  assert.equal(failedOnce.size, 2);
  assert.deepEqual(await countsInFile(t, (await storedRuns(page))[0].chunks.join("")), counts);
});

test("only the latest simulated run is kept, and it is marked", async (t) => {
  const { page } = await browser.open(t);
  for (const size of [3, 4]) {
    await chooseQuestions(page, `q${size}.jsonl`, jsonLines(vaultRows(size)));
    await page.getByText(`q${size}.jsonl: `).waitFor();
    await start(page);
    await status(page, new RegExp(`^Finished · ${size} of`));
  }
  assert.deepEqual(
    (await storedRuns(page)).map(({ row }) => [row.summary.title, row.summary.simulated]),
    [["A simulated model on q4.jsonl", true]],
  );
});

test("storage of version 1 opens whole, and a run is deleted only if the user agrees", async (t) => {
  const runs = JSON.parse(readFileSync(new URL("fixtures/browser-storage-1.json", import.meta.url), "utf8"));
  const { page } = await browser.open(t);
  await writeVersion1(page, runs);
  await page.reload();
  await page.getByText(runs[0].row.summary.headline).waitFor();
  await button(page, "Open m on mine.jsonl").click();
  await status(page, /^Finished · 20 of 20/);
  assert.deepEqual(await tableOn(page), scriptFor(vaultRows(20)).counts);
  assert.equal(await saveRun(page), runs[0].chunks.join(""));

  await button(page, "More").click();
  await button(page, "Close the run").click();
  const answer = (choice) =>
    Promise.all([
      page.waitForEvent("dialog").then((dialog) => dialog[choice]()),
      button(page, /^Delete m on/).click(),
    ]);
  await answer("dismiss");
  assert.deepEqual(await storedRuns(page), runs);
  await answer("accept");
  await page.getByRole("heading", { name: "Past runs" }).waitFor({ state: "detached" });
  assert.deepEqual(await storedRuns(page), []);
});
