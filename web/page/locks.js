// A stored run is open in one tab at a time. The browser lets go of a tab's locks when it closes.

// Long enough for a page that was just reloaded to let go, or for another tab to answer.
const WAIT_MS = 700;

/** @type {Map<string, () => void>} how to let go of each run that this tab holds */
const held = new Map();

// Plain-HTTP origins have no Web Locks, so there the tabs ask each other.
const channel = navigator.locks ? undefined : new BroadcastChannel("demur-runs");
channel?.addEventListener("message", ({ data }) => {
  if (held.has(data.wanted)) channel.postMessage({ taken: data.wanted });
});

/** @type {(tabs: BroadcastChannel, id: string) => Promise<boolean>} */
function lockByAsking(tabs, id) {
  // Held while asking, so that of two tabs which ask at once, at most one gets it.
  held.set(id, () => {});
  const signal = AbortSignal.timeout(WAIT_MS);
  tabs.addEventListener("message", ({ data }) => data.taken === id && held.delete(id), { signal });
  tabs.postMessage({ wanted: id });
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve(held.has(id))));
}

/** @type {(id: string) => Promise<boolean>} false if another tab has it */
export function lockRun(id) {
  if (channel) return lockByAsking(channel, id);
  return new Promise((resolve, reject) => {
    const signal = AbortSignal.timeout(WAIT_MS);
    const hold = () =>
      new Promise((release) => {
        held.set(id, () => release(undefined));
        resolve(true);
      });
    navigator.locks
      .request(`demur-run-${id}`, { signal }, hold)
      .catch((error) => (signal.aborted ? resolve(false) : reject(error)));
  });
}

/** @param {string} id */
export function unlockRun(id) {
  held.get(id)?.();
  held.delete(id);
}
