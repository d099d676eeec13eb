// Starts the page: loads the core and the fonts, and gives the core its effects. See src/host/page/page.hpp.
import { compressionEffects } from "../compress.js";
import { loadCore } from "../core.js";
import { networkEffects } from "../network.js";
import { addressEffects, followAddress } from "./address.js";
import { assetUrl, unpackAssets } from "./assets.js";
import { fileEffects, listenForFiles } from "./drop.js";
import { createFrames } from "./frames.js";
import { keyEffects, startKeys } from "./keys.js";
import { describeDevice, localModelEffects } from "./local-models.js";
import { prepareForOffline, takeWaitingUpdate } from "./offline.js";
import { listenForCode, passOnCode, signInEffects } from "./sign-in.js";
import { runStoreEffects } from "./run-store.js";
import { storageEffects } from "./storage.js";
import { restoreFromTab, tabStoreEffects } from "./tab-store.js";
import { switchTheme } from "./theme.js";
import { createSleep } from "./timers.js";

// @ts-expect-error scripts/site.js puts in the package's version.
const VERSION = globalThis.VERSION;

/** @param {string} name */
async function fetchBytes(name) {
  const response = await fetch(assetUrl(name));
  if (!response.ok) throw new Error(`${name} came with status ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  if (await takeWaitingUpdate()) return location.reload();
  await unpackAssets();
  /** @type {import("../core.js").Core["send"]} */
  const send = (name, value, bytes) => core.send(name, value, bytes);
  const frames = createFrames(send);
  const effects = {
    ...networkEffects,
    ...compressionEffects,
    ...addressEffects,
    ...storageEffects,
    ...fileEffects,
    ...runStoreEffects,
    ...frames.effects,
    ...keyEffects,
    ...tabStoreEffects,
    ...signInEffects,
    ...localModelEffects(send),
    sleep: createSleep(),
    fetch_site_file: async (/** @type {{name: string}} */ { name }) => ({
      bytes: new Uint8Array(await fetchBytes(name)),
    }),
    switch_theme: switchTheme,
    confirm: (/** @type {string} */ question) => ({ value: confirm(question) }),
  };
  const [core, regular, strong] = await Promise.all([
    import(assetUrl("demur.js")).then((module) =>
      loadCore(module.default, effects, { locateFile: assetUrl }),
    ),
    fetchBytes("inter-regular.ttf"),
    fetchBytes("inter-strong.ttf"),
  ]);
  const fonts = new Uint8Array(await new Blob([regular, strong]).arrayBuffer());
  core.send("fonts", { regular_size: regular.byteLength }, fonts);
  core.send("version", VERSION);
  describeDevice(core.send);
  startKeys(core.send);
  restoreFromTab(core.send);
  listenForCode(core.send);
  listenForFiles(core.send);
  followAddress(core.send);
  frames.start();
  prepareForOffline(core.send);
  core.send("look_for_runs");
  // Another tab may have changed them meanwhile.
  addEventListener("focus", () => core.send("look_for_runs"));
}

const message = /** @type {HTMLElement} */ (document.getElementById("message"));
if (passOnCode()) {
  message.textContent = "Close this window, and go back to the tab where you began to sign in.";
} else {
  start().then(
    () => message.remove(),
    (error) => {
      message.textContent = `Demur could not start: ${error.message}. Reload the page; it needs a browser from 2023 or later.`;
    },
  );
}
