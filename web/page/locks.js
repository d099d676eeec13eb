// A stored run is open in one tab at a time. The browser lets go of a tab's locks when it closes.

// A tab that has the run says so. This is for one that neither answers nor lets go.
const TIME_OUT_MS = 5000;
// Plain-HTTP origins have no Web Locks. There, this much silence is the only sign that no tab has the run.
const SILENCE_MS = 700;

/** @type {Map<string, () => void>} how to let go of each run that this tab holds */
const held = new Map();

const tabs = new BroadcastChannel("demur-runs");
tabs.addEventListener("message", ({ data }) => {
  if (held.has(data.wanted)) tabs.postMessage({ taken: data.wanted });
});

/** @type {(id: string, ms: number) => Promise<boolean>} true if another tab says in time that it has the run */
function askOtherTabs(id, ms) {
  const signal = AbortSignal.timeout(ms);
  tabs.postMessage({ wanted: id });
  return new Promise((resolve) => {
    tabs.addEventListener("message", ({ data }) => data.taken === id && resolve(true), { signal });
    signal.addEventListener("abort", () => resolve(false));
  });
}

/** @type {(id: string, signal?: AbortSignal) => Promise<boolean>} false if the signal comes first */
function hold(id, signal) {
  if (!navigator.locks) {
    held.set(id, () => {});
    return Promise.resolve(true);
  }
  return new Promise((resolve, reject) => {
    const untilUnlocked = () =>
      new Promise((release) => {
        held.set(id, () => release(undefined));
        resolve(true);
      });
    navigator.locks
      .request(`demur-run-${id}`, { signal }, untilUnlocked)
      .catch((error) => (signal?.aborted ? resolve(false) : reject(error)));
  });
}

/** @param {string} id one that no other tab can know yet */
export const lockNewRun = (id) => hold(id);

/** @param {string} id */
const isLocked = async (id) =>
  (await navigator.locks.query()).held?.some(({ name }) => name === `demur-run-${id}`);

/** @type {(id: string) => Promise<boolean>} false if a tab has it already */
export async function lockRun(id) {
  if (held.has(id)) return false;
  if (navigator.locks) {
    const giveUp = new AbortController();
    // On a busy machine, time alone is no sign that anyone has it.
    askOtherTabs(id, TIME_OUT_MS).then(
      async (isTaken) => (isTaken || (await isLocked(id))) && giveUp.abort(),
    );
    return hold(id, giveUp.signal);
  }
  // Held while asking, so that of two tabs which ask at once, at most one gets it.
  hold(id);
  const isTaken = await askOtherTabs(id, SILENCE_MS);
  if (isTaken) unlockRun(id);
  return !isTaken;
}

/** @param {string} id */
export function unlockRun(id) {
  held.get(id)?.();
  held.delete(id);
}
