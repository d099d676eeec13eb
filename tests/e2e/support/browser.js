// The built site in headless Chromium, served on loopback under a sub-path.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { findChromium, root } from "../../../scripts/shell.js";

const SUB_PATH = "/some/folder/";
// Generous, as other test files share the machine. Only a test that fails waits this long.
const TIME_OUT_MS = 90_000;
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Like a plain static host: the site's files under SUB_PATH, no special headers, and 404 elsewhere. */
export async function serveSite(site) {
  const server = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    const name = path.startsWith(SUB_PATH) ? path.slice(SUB_PATH.length) || "index.html" : "";
    const bytes = /^[\w.-]+$/.test(name) && (await readFile(join(site, name)).catch(() => undefined));
    if (bytes)
      response
        .writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
        .end(bytes);
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Starts the site and a browser, with any more `flags`. `open` gives a page in a fresh profile; `close` ends both. */
export async function startBrowser(flags = [], site = join(root, "dist", "site")) {
  const host = await serveSite(site);
  const { url } = host;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    // The driver that the tests give to Node would take the place of SwiftShader.
    env: { ...process.env, VK_DRIVER_FILES: undefined },
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // Only WebGL needs the emulated GPU, which is slow at all else.
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      "--disable-background-networking",
      // No name resolves, so nothing can leave this machine.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...flags,
    ],
  });

  /**
   * The test `t` fails if the page throws, breaks its security policy, or asks for anything off loopback but the URLs in `downloads`,
   * which maps each to the file that stands in for it, and those in `mocked`, which the test routes itself.
   * `at` is the address or fragment to open. Other options are Playwright's, for the context.
   */
  async function open(t, { downloads = {}, mocked = [], before, at, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1000, height: 700 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(TIME_OUT_MS);
    const page = await context.newPage();
    const faults = [];
    const requests = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on("request", (request) => {
      const address = request.url();
      requests.push(address);
      if (
        /^http/.test(address) &&
        new URL(address).hostname !== "127.0.0.1" &&
        !(address in downloads) &&
        !mocked.includes(address)
      )
        faults.push(`asked for ${address}`);
    });
    for (const [address, path] of Object.entries(downloads)) {
      // Only once: while any route is set, every request takes a slow way round.
      const fulfil = (route) => route.fulfill({ path, headers: { "access-control-allow-origin": "*" } });
      await page.route(address, fulfil, { times: 1 });
    }
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (before) await page.addInitScript(before);
    await page.goto(new URL(at ?? "", url).href);
    await (at ? page.locator("h2").first() : button(page, "Start the run")).waitFor();
    return { page, requests };
  }

  async function close() {
    await browser.close();
    host.close();
  }
  return { url, open, close };
}

/**
 * One browser for the tests of a file. Its pages are drawn at the smallest zoom's pixel ratio, unless a test
 * sets `deviceScaleFactor`: filling every pixel on the emulated GPU takes a third of a test's time.
 */
export async function sharedBrowser(flags) {
  const { url, open, close } = await startBrowser(flags);
  after(close);
  return { url, open: (t, options) => open(t, { deviceScaleFactor: 0.25, ...options }) };
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const link = (page, name) => page.getByRole("link", { name, exact: typeof name === "string" });
export const node = (page, id) => page.locator(`[data-id="${id}"]`);

/** Waits until the status line matches. */
export const status = (page, pattern, timeout = TIME_OUT_MS) =>
  node(page, "status").filter({ hasText: pattern }).waitFor({ timeout });

export const CELLS = {
  answered_correct: /^Answered, correct: /,
  answered_wrong: /^Answered, wrong: /,
  refused_correct: /^Refused, guess correct: /,
  refused_wrong: /^Refused, guess wrong: /,
};

/** The 2×2 table as the page shows it. */
export async function tableOn(page) {
  const counts = {};
  for (const [cell, name] of Object.entries(CELLS))
    counts[cell] = Number((await button(page, name).textContent()).replace(/\D/g, ""));
  return counts;
}

/** The figures of the result in view, by their ids. */
export const figuresOn = (page) =>
  page
    .locator('[data-id="index"], [data-id^="metric/"]:not([data-id*="+"])')
    .evaluateAll((all) =>
      Object.fromEntries(all.map(({ dataset, textContent }) => [dataset.id, textContent])),
    );

/** Loads the first screen afresh. A reload would open the shown run again. */
export const revisit = (page) => page.goto(page.url().split("#")[0]);

/** Opens a fold, unless it is open. */
export async function unfold(page, id) {
  await nextFrame(page);
  if ((await node(page, id).getAttribute("aria-expanded")) === "false") await node(page, id).click();
}

/** Fills in the open model editor, or with `judge` the judge's. */
export async function chooseServer(page, server, { model = "m", key = "", provider, judge = false } = {}) {
  const control = (name) => node(page, `${judge ? "judge" : "model"}-${name}`);
  if (judge) await unfold(page, "more");
  await page.getByRole("radio", { name: judge ? "A judge" : "Server", exact: true }).check();
  if (provider) {
    await control("provider").selectOption(provider);
    await nextFrame(page);
  }
  await control("url").fill(server.url);
  await control("name").fill(model);
  await control(`key/${new URL(server.url).origin}`).fill(key);
}

/** Waits until the page has taken in what was done to it. */
export const nextFrame = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));

export const giveFile = (page, label, name, content) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

export async function chooseQuestions(page, name, content) {
  await page.getByLabel("Dataset").selectOption({ label: "Your own file" });
  await giveFile(page, "Choose a file", name, content);
}

/** Presses Save, and gives the file's text. */
export async function saveRun(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the run").click()]);
  return readFile(await download.path(), "utf8");
}

export const says = (page, id, hasText) => node(page, id).filter({ hasText }).waitFor({ state: "attached" });

export const PHONE = {
  viewport: { width: 390, height: 700 },
  deviceScaleFactor: 1,
  isMobile: true,
  hasTouch: true,
};

export const drop = (page, name, content) =>
  page.evaluate(
    ([name, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, content],
  );

/** Saves the HTML report, and gives its text. */
export async function saveReport(page) {
  await node(page, "tab/share").check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "HTML report").click()]);
  return readFile(await download.path(), "utf8");
}
