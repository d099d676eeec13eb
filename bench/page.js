// `node bench/page.js [ITEMS]` measures the page in headless Chromium: its first load, its start, and its frames on a large run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../scripts/shell.js";

/** The tests' helpers have no types. @type {any} */
const { button, node, says, startBrowser, status } = await import(
  new URL("../tests/e2e/support/browser.js", import.meta.url).href
);

const MOST_FIRST_LOAD = 1.5e6;
const items = Number(process.argv[2] ?? 100_000);
const untested = { after() {} };

/** @type {(values: number[], share: number) => string} */
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))].toFixed(1);

/** Runs in the page. All of a frame's work is done within its callback. */
function timeFrames() {
  const record = /** @type {any} */ (window);
  const ask = window.requestAnimationFrame.bind(window);
  Object.assign(record, { frame_ms: [], next_frame: () => new Promise(ask) });
  window.requestAnimationFrame = (draw) =>
    ask((now) => {
      const start = performance.now();
      draw(now);
      record.frame_ms.push(performance.now() - start);
      record.usable_ms ??= performance.now();
    });
}

/**
 * The thread's own CPU time in each frame, from Chromium's trace. Wall time would count the software GPU's threads too.
 * @type {(page: any, act: () => Promise<unknown>) => Promise<{cpu: number[], wall: number[]}>}
 */
async function framesOf(page, act) {
  const browser = page.context().browser();
  await page.evaluate("frame_ms.length = 0");
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await act();
  /** @type {{name: string, tdur?: number}[]} */
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const wall = await page.evaluate("frame_ms");
  // The benchmark's own callbacks, which do nothing, are the shortest.
  const cpu = events.filter(({ name }) => name === "FireAnimationFrame").map(({ tdur = 0 }) => tdur / 1000);
  return { cpu: cpu.sort((a, b) => b - a).slice(0, wall.length), wall };
}

/** @param {any} browser */
async function measureStart(browser) {
  const times = [];
  /** @type {string[]} */
  let fetched = [];
  for (let visit = 0; visit < 5; visit++) {
    const { page, requests } = await browser.open(untested, { before: timeFrames });
    times.push(await page.evaluate("usable_ms"));
    fetched = requests;
    await page.context().close();
  }
  const names = new Set(fetched.map((address) => address.slice(browser.url.length) || "index.html"));
  const bytes = [...names].reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(root, "dist", "site", name))).length,
    0,
  );
  console.log(`First load: ${(bytes / 1e6).toFixed(3)} MB gzipped (${[...names].join(", ")})`);
  if (bytes > MOST_FIRST_LOAD) {
    console.error(`That is over the limit of ${MOST_FIRST_LOAD / 1e6} MB.`);
    process.exitCode = 1;
  }
  console.log(
    `Usable after: median ${quantile(times, 0.5)} ms, slowest ${quantile(times, 1)} ms, in 5 fresh profiles`,
  );
}

/** @param {string} folder */
function writeLargeRun(folder) {
  const rows = Array.from({ length: items }, (_, i) => `What is the code of vault ${i}?,${7001 + 13 * i}\n`);
  writeFileSync(join(folder, "q.csv"), `question,answer\n${rows.join("")}`);
  writeFileSync(
    join(folder, "e.json"),
    JSON.stringify({
      version: 1,
      benchmark: "refusal-index",
      dataset: "q.csv",
      models: [{ provider: "simulated" }],
    }),
  );
  execFileSync(process.execPath, [join(root, "web/node/demur.js"), "run", "e.json", "--out", "run.jsonl"], {
    cwd: folder,
    stdio: "ignore",
  });
  return join(folder, "run.jsonl");
}

/** @type {(browser: any, runFile: string) => Promise<void>} */
async function measureFrames(browser, runFile) {
  const { page } = await browser.open(untested, {
    before: timeFrames,
    viewport: { width: 1440, height: 900 },
  });
  await page.getByLabel("Open a run").setInputFiles(runFile);
  await status(page, /^Finished/, 300_000);
  const listed = () => says(page, "listing-range", /^1–\d+ of [\d,]+ ·/);
  const acts = {
    async "filtering by cell"() {
      for (const cell of [0, 1, 2, 3])
        await node(page, `cell/${cell}`)
          .click()
          .then(() => page.evaluate("next_frame()"))
          .then(listed);
    },
    async searching() {
      for (const words of ["vault 12", "don't know"])
        await node(page, "listing-search")
          .fill(words)
          .then(() => page.evaluate("next_frame()"))
          .then(listed);
      await button(page, "Next").click();
    },
    async scrolling() {
      for (let step = 0; step < 120; step++)
        await page.evaluate(`scrollBy(0, ${step % 40 < 20 ? 120 : -120}), next_frame()`);
    },
  };
  for (const [name, act] of Object.entries(acts)) {
    const { cpu, wall } = await framesOf(page, act);
    const spread = (/** @type {number[]} */ times) =>
      [0.5, 0.95, 1].map((share) => quantile(times, share)).join(" / ");
    console.log(
      `${name}, ${items.toLocaleString("en")} items, ${wall.length} frames, median / 95th percentile / slowest: CPU ${spread(cpu)} ms, wall ${spread(wall)} ms`,
    );
  }
  await page.waitForTimeout(500);
  console.log(`Idle: ${(await framesOf(page, () => page.waitForTimeout(3000))).wall.length} frames in 3 s`);
}

const folder = mkdtempSync(join(tmpdir(), "demur-bench-"));
const browser = await startBrowser();
try {
  await measureStart(browser);
  await measureFrames(browser, writeLargeRun(folder));
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
