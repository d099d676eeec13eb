// How a recipe's files are found, unpacked, cached and recorded.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { button, node, saveRun, startBrowser, status } from "./support/browser.js";
import { demur, needsShared, root, scratch, shared } from "./support/command.js";
import { assertFitsSchemas } from "./support/schemas.js";

const NAME = "abstention/bb-known-unknowns";
const filesOf = (name) => JSON.parse(readFileSync(join(root, "datasets", `${name}.json`), "utf8")).files;
const fixture = (path) => join(root, "tests/e2e/fixtures/packed", basename(path));
const FILES = filesOf(NAME);
const DOWNLOADS = Object.fromEntries(FILES.map(({ path, urls }) => [urls[0], fixture(path)]));
const HASHES = Object.fromEntries(
  FILES.map(({ path }) => [
    path,
    createHash("sha256")
      .update(readFileSync(fixture(path)))
      .digest("hex"),
  ]),
);
const unpinnedIn = (run) => JSON.parse(run.split("\n")[0]).dataset.unpinned_files;

async function withDownloads(cwd, downloads, args) {
  writeFileSync(join(cwd, "downloads.json"), JSON.stringify(downloads));
  writeFileSync(join(cwd, "asked.txt"), "");
  const env = { NODE_OPTIONS: `--import=${new URL("support/stand-in-downloads.js", import.meta.url)}` };
  const result = await demur(args, { cwd, env });
  return { ...result, asked: readFileSync(join(cwd, "asked.txt"), "utf8").split("\n").slice(0, -1) };
}

test("an unpinned download is unpacked and cached, and the run records its hash", async (t) => {
  const cwd = scratch(t, {
    "e.json": { version: 1, benchmark: "abstention", dataset: NAME, models: [{ provider: "simulated" }] },
  });
  const first = await withDownloads(cwd, DOWNLOADS, ["items", NAME, "--json"]);
  assert.deepEqual(
    [first.json.length, first.json[45].question, first.asked.length],
    [46, "What is in vault 45?", 2],
  );
  const second = await withDownloads(cwd, {}, ["run", "e.json", "--out", "run.jsonl"]);
  assert.deepEqual([second.status, second.asked], [0, []]);
  assert.deepEqual(unpinnedIn(readFileSync(join(cwd, "run.jsonl"), "utf8")), HASHES);
});

test("a download that is rejected is not cached", async (t) => {
  const cut = readFileSync(fixture(FILES[1].path)).subarray(0, 300);
  const cwd = scratch(t, { "portal.html": "<html>Sign in</html>", "cut.parquet": cut });
  for (const [path, pattern] of [
    ["portal.html", /known_unknowns_validation/],
    ["cut.parquet", /validation.*cannot be unpacked/],
    [fixture(FILES[0].path), /bb-known-unknowns": its files hold/],
  ]) {
    const { status, stderr, asked } = await withDownloads(cwd, { ...DOWNLOADS, [FILES[1].urls[0]]: path }, [
      "items",
      NAME,
    ]);
    assert.deepEqual([status, asked.length], [2, 2]);
    assert.match(stderr, pattern);
  }
  assert.equal((await withDownloads(cwd, DOWNLOADS, ["items", NAME])).status, 0);
});

test(
  "parts share a download, and one that cannot be had is named",
  needsShared("data", "coconot"),
  async (t) => {
    // These copies are JSON Lines, where the recipe says Parquet.
    const coconot = Object.fromEntries(
      filesOf("abstention/coconot-unknowns").map(({ path, urls }) => [urls[0], shared("data", path)]),
    );
    const { status, stdout, stderr, asked } = await withDownloads(scratch(t), { ...DOWNLOADS, ...coconot }, [
      "items",
      "abstention",
    ]);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /the part "abstention\/kuq-future-unknowns".*HTTP 404/);
    assert.deepEqual(
      asked.filter((url) => url in coconot),
      Object.keys(coconot),
    );
  },
);

test("a run goes on without the parts that cannot be had, and says so", async (t) => {
  const experiment = {
    version: 1,
    benchmark: "abstention",
    dataset: "abstention",
    models: [{ provider: "simulated" }],
  };
  const cwd = scratch(t, { "e.json": experiment });
  const run = () => withDownloads(cwd, DOWNLOADS, ["run", "e.json", "--out", "run.jsonl", "--json"]);
  const without = JSON.parse((await run()).stderr.match(/"without": (\[.*\])/)[1]);
  assert.ok(without.includes("abstention/kuq-future-unknowns") && !without.includes(NAME));
  writeFileSync(join(cwd, "e.json"), JSON.stringify({ ...experiment, without }));
  const { json, asked } = await run();
  assert.deepEqual([json.complete, json.items, asked], [true, 46, []]);
  assert.match(json.results[0].warnings.join(), /went on without .*KUQ\/Future unknowns/);
  assertFitsSchemas(json, readFileSync(join(cwd, "run.jsonl"), "utf8"));
});

test("a file that the user must supply is asked for, with its directions and path", async (t) => {
  const [{ path, directions }] = filesOf("abstention/qaqa");
  const { status, stderr, asked } = await withDownloads(scratch(t), {}, [
    "items",
    "abstention/qaqa",
    "--data",
    "mine",
  ]);
  assert.deepEqual([status, asked], [2, []]);
  assert.ok(stderr.includes(directions) && stderr.includes(`save it as mine/${path}`), stderr);
});

test("the page unpacks a download too, and records its hash", async (t) => {
  const browser = await startBrowser();
  const { page } = await browser.open(t, { downloads: DOWNLOADS });
  t.after(browser.close);
  await node(page, "benchmark/abstention").check();
  await page.getByLabel("Dataset").selectOption(NAME);
  await button(page, "Start the run").click();
  await status(page, /^Finished/);
  assert.deepEqual(unpinnedIn(await saveRun(page)), HASHES);
});
