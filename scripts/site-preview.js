// The picture that chat programs show beside a link. Only their servers fetch it, and never the page.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

export const PREVIEW = "preview.png";

const PLAIN_CARD = '<meta name="twitter:card" content="summary" />';
const DESCRIPTION =
  "Does this model know when not to answer? A grid of right answers, wrong answers, needless refusals and good refusals.";

/**
 * Open Graph takes only an absolute address, so a site that does not know its own names no picture.
 * @param {string} html
 * @param {string | undefined} siteUrl where the site will be published
 */
export function withPreview(html, siteUrl) {
  if (!siteUrl) return html;
  if (!/^https?:\/\/[^?#]+$/.test(siteUrl) || !URL.canParse(siteUrl))
    throw new Error(`DEMUR_SITE_URL is "${siteUrl}". Write it like https://example.org/demur/.`);
  if (!html.includes(PLAIN_CARD)) throw new Error(`index.html no longer has ${PLAIN_CARD}`);
  const picture = new URL(PREVIEW, siteUrl.replace(/\/?$/, "/")).href;
  const tags = [
    `<meta property="og:image" content="${picture.replaceAll("&", "&amp;")}" />`,
    '<meta property="og:image:width" content="1200" />',
    '<meta property="og:image:height" content="630" />',
    `<meta property="og:image:alt" content="${DESCRIPTION}" />`,
    '<meta name="twitter:card" content="summary_large_image" />',
  ];
  return html.replace(PLAIN_CARD, () => tags.join("\n    "));
}

/** After the site's fonts, which the rasteriser reads as it loads. @param {string} site */
export async function writePreview(site) {
  const { rasterise } = await import("../web/node/rasterise.js");
  writeFileSync(join(site, PREVIEW), rasterise(readFileSync(join(root, "web", "page", "preview.svg"))));
}
