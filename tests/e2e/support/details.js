import { node, says } from "./browser.js";

/** Waits for the run to be idle, opens its Details, and waits for a line of them to match. */
export async function detailsSay(page, id, hasText) {
  const fold = node(page, "details");
  if ((await fold.getAttribute("aria-expanded")) === "false") await fold.click();
  await says(page, id, hasText);
}
