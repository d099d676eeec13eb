// The page opens, resumes and shows what a release wrote, as that release did.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  figuresOn,
  giveFile,
  link,
  node,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { demur, scratch } from "./support/command.js";
import {
  assertKeeps,
  released,
  RELEASED_RUNS,
  releasedText,
  startRecordedServer,
} from "./support/release.js";
import { writeVersion1 } from "./support/run-store.js";

const browser = await sharedBrowser();

const FIGURES = released("figures.json");
const LINKS = released("links.json");

async function closeRun(page) {
  await button(page, "More").click();
  await button(page, "Close the run").click();
  await node(page, "status").waitFor({ state: "detached" });
}

async function savedReport(t, page) {
  const cwd = scratch(t, { "run.jsonl": await saveRun(page) });
  return (await demur(["report", "run.jsonl", "--json"], { cwd })).json;
}

test("every released run opens with its figures, and is saved as it came", async (t) => {
  const { page } = await browser.open(t);
  for (const { name, report } of RELEASED_RUNS) {
    await t.test(name, async () => {
      const file = releasedText(`runs/${name}.jsonl`);
      await giveFile(page, "Open a run", "run.jsonl", file);
      await status(page, report.complete ? /^Finished/ : /^Incomplete/);
      assertKeeps(await figuresOn(page), FIGURES[name]);
      assert.equal(await saveRun(page), file.slice(0, file.lastIndexOf("\n") + 1));
      await closeRun(page);
    });
  }
});

/** How to go on with the runs that need more than Resume. */
const GO_ON = {
  async budget(page) {
    await button(page, "More").click();
    await page.getByRole("radio", { name: "Budget" }).check();
    await page.getByLabel("Requests in all").fill("");
    await button(page, "Set it and resume").click();
  },
  async "imported-one-pass"(page, server) {
    await button(page, "Name the model to ask").click();
    await node(page, "second-url").fill(server.url);
    await button(page, "Ask for the forced replies").click();
  },
};

test("every unfinished released run resumes to the released figures, and asks only what it lacks", async (t) => {
  const { page } = await browser.open(t);
  for (const { name, resumed } of RELEASED_RUNS.filter(({ resumed }) => resumed)) {
    await t.test(name, async (t) => {
      const { server, moved } = await startRecordedServer(t);
      await giveFile(page, "Open a run", "run.jsonl", moved(releasedText(`runs/${name}.jsonl`)));
      await status(page, /^Incomplete/);
      await (GO_ON[name]?.(page, server) ?? button(page, "Resume").click());
      await status(page, /^Finished/);
      assert.equal(server.requests.length, resumed.requests);
      assertKeeps(
        (await savedReport(t, page)).results,
        resumed.report.results.map(({ n, metrics }) => ({ n, metrics })),
      );
      await closeRun(page);
    });
  }
});

const fragmentOf = (name) => new URL(LINKS[name].url).hash;

test("each released result link shows the sender's figure, and running it gives the sender's report", async (t) => {
  for (const name of ["refusal-index", "evidence-flip", "abstention"]) {
    const { page } = await browser.open(t, { at: fragmentOf(`result-${name}`) });
    await says(page, "link/whose", "the sender’s");
    await says(page, "link/finding/chart/0", FIGURES[name].index);
    await link(page, "Run it yourself").click();
    await button(page, /^Run it\./).click();
    await status(page, /^Finished/);
    assertKeeps(await figuresOn(page), FIGURES[name]);
  }
});

test("each released run-this link offers its questions", async (t) => {
  const { page } = await browser.open(t, { at: fragmentOf("run-with-questions") });
  await says(page, "link/questions", "30 questions");
  await page.goto(browser.url + fragmentOf("run-public"));
  await says(page, "link/questions", "60 questions from Starter");
  await button(page, /^Run it\./).click();
  await status(page, /^Finished/);
  assertKeeps(await figuresOn(page), FIGURES["refusal-index"]);
});

test("the released store keeps its theme, its key and its runs, and the unfinished one resumes", async (t) => {
  const { server, moved } = await startRecordedServer(t);
  const store = JSON.parse(moved(releasedText("browser-store.json")));
  const { page } = await browser.open(t);
  await writeVersion1(page, store.runs);
  await page.evaluate((items) => void Object.assign(localStorage, items), store.local_storage);
  await page.reload();
  await button(page, "Light theme").waitFor();

  await node(page, "resume-offer").click();
  await status(page, /^Finished/);
  assertKeeps(await figuresOn(page), store.figures.stalled);
  assert.deepEqual(
    server.requests.map(({ headers }) => headers.authorization),
    Array(store.requests_to_resume).fill("Bearer sk-not-a-real-key"),
  );

  for (const name of ["simulated", "weigher", "abstainer"]) {
    const { row, chunks } = store.runs.find(({ row }) => row.summary.title.includes(name));
    await closeRun(page);
    await button(page, `Open ${row.summary.title}`).click();
    await status(page, /^Finished/);
    assertKeeps(await figuresOn(page), store.figures[name]);
    assert.equal(await saveRun(page), chunks.join(""));
  }
});
