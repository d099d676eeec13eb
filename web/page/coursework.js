// Keeps a reader's answers in the lessons for as long as the tab lasts. See src/host/page/coursework.hpp.

const ITEM = "demur-coursework";

/** @type {Record<string, import("../core.js").Effect>} */
export const courseworkEffects = {
  keep_coursework(_, bytes) {
    try {
      sessionStorage.setItem(ITEM, new TextDecoder().decode(bytes));
    } catch {
      // A browser may refuse storage, above all to a frame. The answers then last until a reload.
    }
  },
};

/** @param {import("../core.js").Core["send"]} send */
export function restoreCoursework(send) {
  let kept = "";
  try {
    kept = sessionStorage.getItem(ITEM) ?? "";
  } catch {
    // Nothing was kept, then.
  }
  send("coursework", {}, new TextEncoder().encode(kept));
}
