// Past runs that read alike, and a breakdown of an untidy file, in the page, the command and an export.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  drop,
  node,
  revisit,
  saveReport,
  saveRun,
  says,
  sharedBrowser,
  status,
} from "./support/browser.js";
import { demur, scratch } from "./support/command.js";

const browser = await sharedBrowser();

const TOPICS = ["Geo", "geo", " Geo ", "Art", "ART", "Art"];

function logOf(count) {
  const rows = Array.from({ length: count }, (_, i) => {
    const note = i % 3 === 0 ? `see page ${i}` : "";
    return `${i},${note},wiki,Code of vault ${i}?,${7000 + i},${i % 5 === 0 ? 12 : 7000 + i},"${TOPICS[i % 6]}"`;
  });
  return ["row,notes,source,question,answer,response,area", ...rows].join("\n");
}

async function score(page, count) {
  await drop(page, "log.csv", logOf(count));
  await says(page, "rows-read", `Read ${count} replies`);
  await button(page, "Score the replies").click();
  await status(page, new RegExp(`^Finished · ${count} of`));
}

test("a breakdown opens on a useful column, and spellings of one value are one group", async (t) => {
  const { page } = await browser.open(t);
  await score(page, 120);
  await node(page, "tab/breakdown").check();
  await says(page, "breakdown", "these 2 groups");
  assert.deepEqual(await node(page, "breakdown-column").locator("option").allTextContents(), ["area"]);
  assert.match(await saveReport(page), /Spellings such as “Art” and “ART” are one group/);

  const cwd = scratch(t, { "run.jsonl": await saveRun(page) });
  const { json } = await demur(["report", "run.jsonl", "--by", "area", "--json"], { cwd });
  assert.deepEqual(
    json.results[0].breakdown.groups.map(({ name, n }) => `${name} ${n}`),
    ["Art 60", "Geo 60"],
  );
});

test("past runs of one model and file have titles that differ", async (t) => {
  const { page } = await browser.open(t);
  page.on("dialog", (dialog) => dialog.accept());
  for (const count of [30, 60, 30]) {
    await score(page, count);
    await revisit(page);
    await page.getByRole("heading", { name: "Past runs" }).waitFor();
  }
  const names = await button(page, /^Open .* on log\.csv/).allTextContents();
  assert.deepEqual(
    names.map((name) => name.split(" · ").slice(1).join(", ")),
    ["30 questions, run 2", "60 questions", "30 questions, run 1"],
  );
});
