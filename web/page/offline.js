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

/** Called before the page starts, when nothing can be lost. True if the page must be loaded again. */
export async function takeWaitingUpdate() {
  const waiting =
    workers()?.controller &&
    (
      await workers()
        ?.getRegistration()
        .catch(() => undefined)
    )?.waiting;
  if (!waiting) return false;
  const channel = new MessageChannel();
  waiting.postMessage("start if this tab is alone", [channel.port2]);
  return new Promise((settle) => {
    channel.port1.onmessage = () => settle(false);
    workers()?.addEventListener("controllerchange", () => settle(true));
    setTimeout(() => settle(false), 2000);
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
