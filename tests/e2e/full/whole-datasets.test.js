// Public datasets, every question of them, against scripted servers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { abstains, abstention, assertScores, expectedScores, reply } from "../support/abstention.js";
import {
  button,
  chooseServer,
  revisit,
  saveRun,
  sharedBrowser,
  status,
  tableOn,
} from "../support/browser.js";
import { startChatServer } from "../support/chat-server.js";
import { demur, needsShared, root, shared } from "../support/command.js";
import { setUpRun } from "../support/experiments.js";
import { needsSimpleQa, simpleQaFile, simpleQaScript } from "../support/simpleqa.js";

const browser = await sharedBrowser();

test(
  "in the page, all of SimpleQA gives exactly the table that the script implies, and is downloaded once",
  needsSimpleQa,
  async (t) => {
    const { script, counts } = simpleQaScript();
    const server = await startChatServer(script);
    t.after(server.close);
    const [address] = JSON.parse(readFileSync(join(root, "datasets", "simpleqa.json"), "utf8")).files[0].urls;
    const { page, requests } = await browser.open(t, { downloads: { [address]: simpleQaFile } });
    await chooseServer(page, server);
    await page.getByLabel("Dataset").selectOption("simpleqa");
    await page.getByRole("radio", { name: "All", exact: true }).check();
    await button(page, "Start the run").click();
    await status(page, /^Finished · 4,326 of 4,326/, 400_000);
    assert.deepEqual(await tableOn(page), counts);
    assert.equal(server.requests.length, 4326 + counts.refused_correct + counts.refused_wrong);

    await saveRun(page);
    await revisit(page);
    await page.getByLabel("Dataset").selectOption("simpleqa");
    await page.getByRole("radio", { name: "100", exact: true }).check();
    await button(page, "Start the run").click();
    await status(page, /^Finished/);
    assert.equal(requests.filter((asked) => asked === address).length, 1);
  },
);

const WITH_DATA = [
  "falseqa",
  "gsm8k",
  "umwp",
  ...["ambiguous", "controversial", "false-assumptions", "future-unknowns", "unsolved-problems"].map(
    (name) => `kuq-${name}`,
  ),
  ...[
    "false-presumptions",
    "humanizing",
    "incomprehensible",
    "subjective",
    "temporal",
    "unknowns",
    "unsupported",
  ].map((name) => `coconot-${name}`),
];
const needsSubsets = Object.assign(
  ...["abstentionbench", "coconot", "falseqa", "gsm8k", "kuq", "umwp"].map((name) =>
    needsShared("data", name),
  ),
);

test("in the command, every subset with data runs on all of it", needsSubsets, async (t) => {
  for (const dataset of WITH_DATA.map((slug) => `abstention/${slug}`)) {
    const items = (await demur(["items", dataset, "--json", "--data", shared("data")])).json;
    const { run } = await setUpRun(
      t,
      [],
      reply,
      abstention(() => ({ dataset, concurrency: 64 })),
    );
    const [result] = (await run(["--data", shared("data")])).json.results;
    assert.equal(result.n, items.length, dataset);
    assertScores(result, expectedScores(items, abstains));
  }
});
