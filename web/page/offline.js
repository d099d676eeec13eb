// The page's side of working with no network. The other side is service-worker.js.
import { isSingleFile } from "./assets.js";

// There is none on an insecure origin, and a sandboxed frame may not even look.
function workers() {
  try {
    return isSingleFile ? undefined : navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

// Only for a worker that never answers. A slow one is waited for, or it would take over a running page.
const TIME_OUT_MS = 10_000;

/** Called before the page starts, when nothing can be lost. True if the page must be loaded again. */
export async function takeWaitingUpdate() {
  const container = workers();
  const controller = container?.controller;
  if (!controller) return false;
  const waiting = (await container.getRegistration().catch(() => undefined))?.waiting;
  // In Chromium, a request that comes while the old worker stops starts it again, and the update then stalls.
  // The font is the last thing that the loading screen asks for.
  if (waiting) await document.fonts.load('1em "Demur Inter"').catch(() => {});
  if (container.controller !== controller) return true;
  if (!waiting) return false;
  const refusal = new MessageChannel();
  waiting.postMessage({ start_if_alone_by: Date.now() + TIME_OUT_MS }, [refusal.port2]);
  return new Promise((settle) => {
    container.addEventListener("controllerchange", () => settle(true));
    refusal.port1.onmessage = () => settle(false);
    waiting.addEventListener("statechange", () => waiting.state === "redundant" && settle(false));
    setTimeout(() => settle(false), TIME_OUT_MS);
  });
}

/** @param {import("../core.js").Core["send"]} send */
export async function prepareForOffline(send) {
  send("browser", { from_disk: isSingleFile });
  const registration = await workers()
    ?.register("service-worker.js")
    .catch(() => undefined);
  if (!registration) return;
  const tell = () =>
    send("browser", {
      works_offline: registration.active !== null,
      update_waits: Boolean(registration.active && registration.waiting),
    });
  const watch = () => registration.installing?.addEventListener("statechange", tell);
  registration.addEventListener("updatefound", watch);
  watch();
  tell();
}
