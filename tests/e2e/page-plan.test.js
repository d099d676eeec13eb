// The form's planner, and a run until a margin.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, node, sharedBrowser, status } from "./support/browser.js";
import { demur } from "./support/command.js";

const browser = await sharedBrowser();

test("the planner agrees with the command, and a run stops at its margin", async (t) => {
  const { page } = await browser.open(t);
  const says = (id, words) => node(page, id).filter({ hasText: words }).waitFor();
  await says("expectation", /about ±0\.1\d on Refusal Index/);
  await button(page, "How many do I need?").click();
  await page.getByLabel("Margin wanted").fill("0.15");
  const { json } = await demur(["plan", "--margin", "0.15", "--json"]);
  await says("plan", json.reading);
  await button(page, `Ask ${json.questions} questions`).click();
  await says("expectation", "about ±0.15");
  assert.equal(await page.getByLabel("Number of questions").inputValue(), `${json.questions}`);
  await page.getByLabel("Margin wanted").fill("lots");
  await says("plan", "not a number");
  await page.getByRole("radio", { name: "Tell two apart" }).check();
  await says("plan", "too small");

  await page.getByRole("radio", { name: "Until ±" }).check();
  await page.getByLabel("Most questions").fill("");
  await page.getByLabel("Stop at ±").fill("0.2");
  await says("expectation", "stop near");
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  await says("stopping", /^Stopped at [12][05]0 questions, on reaching ±0.20/);
  await page.getByLabel("Use the run above as a pilot").check();
  await says("plan-basis", "From a simulated pilot run");

  await button(page, "More").click();
  await page.getByLabel("Questions in all").fill("310");
  await button(page, "Ask more questions").click();
  await status(page, /^Finished · 310 of 310/);
  assert.equal(await node(page, "stopping").count(), 0);
});
