// The form's set-up, in the tab's own storage. See src/host/page/setup_store.hpp.

const ITEM = "demur-setup";

/** @type {Record<string, import("../core.js").Effect>} */
export const setupEffects = {
  store_setup(/** @type {string} */ text) {
    try {
      // First, so that a set-up which does not fit leaves no older one to come back in its place.
      sessionStorage.removeItem(ITEM);
      if (text) sessionStorage.setItem(ITEM, text);
    } catch {
      // Storage is blocked or full, so the set-up lasts only as long as the page.
    }
  },
};

export function storedSetup() {
  try {
    return sessionStorage.getItem(ITEM) ?? "";
  } catch {
    return "";
  }
}
