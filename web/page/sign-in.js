// The browser's part of signing in to a provider. It happens in a window of its own, so that the form,
// the keys and a run under way all stay as they are. See src/host/page/model_requests.hpp.

const channel = new BroadcastChannel("demur-sign-in");
// Receipts go apart, since a page of the first release takes every message on `channel` for a code.
const receipts = new BroadcastChannel("demur-sign-in-receipts");

/** @type {Record<string, import("../core.js").Effect>} */
export const signInEffects = {
  prepare_sign_in: () => ({
    value: { callback_url: location.origin + location.pathname },
    bytes: crypto.getRandomValues(new Uint8Array(32)),
  }),

  open_sign_in({ url }) {
    const opened = open(url, "_blank", "popup,width=640,height=760");
    if (opened) opened.opener = null;
    return { value: opened !== null };
  },
};

/** @param {import("../core.js").Core["send"]} send */
export function listenForCode(send) {
  channel.addEventListener("message", ({ data }) => {
    send("sign_in_code", String(data));
    receipts.postMessage("heard");
  });
}

/** If this is the window that a provider sent back, hands its code to the tab that waits, and says so. */
export function passOnCode() {
  const code = new URLSearchParams(location.search).get("code");
  if (code === null) return false;
  history.replaceState(null, "", location.pathname);
  // A window that closes at once may take its message with it. If no tab hears, the user is asked to close it.
  receipts.addEventListener("message", () => close());
  channel.postMessage(code);
  return true;
}
