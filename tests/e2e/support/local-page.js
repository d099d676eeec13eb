// Setting up a local model in the page.
import { button, chooseQuestions, nextFrame, node, saveRun, status, unfold } from "./browser.js";

export const radio = (page, name) => page.getByRole("radio", { name, exact: true });

export async function chooseWeights(page, { hub, source = "(hub)", file, folder, gguf }) {
  await radio(page, "On this device").check();
  await unfold(page, "model-settings");
  await page.getByLabel("Token limit").fill("4");
  if (hub) await page.getByLabel("Hub address").fill(hub.url);
  // A page on disk offers only the user's own files.
  if (!page.url().startsWith("file:"))
    await node(page, "model-source").selectOption(folder || gguf ? "(folder)" : source);
  if (folder || gguf) {
    await page.getByLabel(gguf ? "Choose a GGUF file" : "Choose a folder").setInputFiles(gguf ?? folder);
    await page.getByText(/^Chosen: /).waitFor();
  } else if (source === "(hub)") {
    await page.getByLabel("Name on the hub").fill("some/tiny");
    await page.getByLabel("GGUF file or type").fill(file ?? "");
  }
}

export async function chooseSmallRun(page) {
  await chooseQuestions(page, "two.csv", "question,answer\nCapital of France?,Paris\nWhat is 2+2?,4\n");
  await page.getByText(/^two.csv: /).waitFor();
  await unfold(page, "more");
  await node(page, "prompts/custom").check();
  await node(page, "prompts/balanced").uncheck();
  await page.getByLabel("System prompt", { exact: true }).fill("Be brief.");
  await nextFrame(page);
}

/** Starts the small run with a budget that stops it after its first question. */
export async function runHalfway(page) {
  await unfold(page, "more");
  await page.getByLabel("Requests at once").fill("1");
  await page.getByLabel("Budget in requests").fill("1");
  await button(page, "Start the run").click();
  await status(page, /^Incomplete · 1 of 2/);
}

/** The browser's flags for WebGPU on its software adapter. */
export const SOFTWARE_WEBGPU = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

/** The shown run's records of one type. */
export const records = async (page, type) =>
  (await saveRun(page))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((record) => record.type === type);
