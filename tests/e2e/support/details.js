import { says, unfold } from "./browser.js";

/** Waits for the run to be idle, opens its Details, and waits for a line of them to match. */
export async function detailsSay(page, id, hasText) {
  await unfold(page, "details");
  await says(page, id, hasText);
}
