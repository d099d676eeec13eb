// Text that outlasts a reload, but not the tab. See setup_store.hpp and coursework.hpp in src/host/page.

const NAMES = ["setup", "coursework"];

/** @type {Record<string, import("../core.js").Effect>} */
export const tabStoreEffects = {
  keep_in_tab({ name, text }) {
    try {
      // First, so that text which does not fit leaves nothing older to come back in its place.
      sessionStorage.removeItem(`demur-${name}`);
      if (text) sessionStorage.setItem(`demur-${name}`, text);
    } catch {
      // Storage is full, or blocked, as it often is in a frame. The text then lasts until a reload.
    }
  },
};

/** @param {string} name */
function kept(name) {
  try {
    return sessionStorage.getItem(`demur-${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {import("../core.js").Core["send"]} send */
export function restoreFromTab(send) {
  for (const name of NAMES) send(`kept_${name}`, kept(name));
}
