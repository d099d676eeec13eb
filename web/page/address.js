// The address bar and the clipboard. See src/host/page/links.hpp.

// Safari refuses to change the address more than a few times a second.
const SETTLE_MS = 200;
let settling = 0;

/** @type {Record<string, import("../core.js").Effect>} */
export const addressEffects = {
  set_address({ fragment, replace, settle }) {
    clearTimeout(settling);
    const url = fragment === "#" ? location.pathname + location.search : fragment;
    if (settle) settling = window.setTimeout(() => history.replaceState(null, "", url), SETTLE_MS);
    else if (replace) history.replaceState(null, "", url);
    else history.pushState(null, "", url);
  },
  copy_text: (text) => navigator.clipboard.writeText(text),
};

/** @param {import("../core.js").Core["send"]} send */
export function followAddress(send) {
  // A path on the sender's disk is of no use to anyone else.
  const site = location.protocol === "file:" ? "demur.html" : location.origin + location.pathname;
  const tell = () => {
    clearTimeout(settling);
    send("address", { site, fragment: location.hash });
  };
  addEventListener("hashchange", tell);
  tell();
}
