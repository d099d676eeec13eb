// Where the site's own files are: beside the page or, in the single HTML file, packed inside it.

/** @type {Map<string, {blob: Blob, url: string}>} */
const unpacked = new Map();

const packed = [
  .../** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[data-file]")),
];
export const isSingleFile = packed.length > 0;

/** @type {(name: string) => string} */
export const assetUrl = (name) => unpacked.get(name)?.url ?? new URL(name, document.baseURI).href;

/** For a worker, which cannot follow the addresses that a page on disk makes. @type {(name: string) => Blob | string} */
export const assetOf = (name) => unpacked.get(name)?.blob ?? assetUrl(name);

export const unpackAssets = () =>
  Promise.all(
    packed.map(async ({ dataset, text }) => {
      const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      const blob = await new Response(stream, { headers: { "content-type": dataset.type ?? "" } }).blob();
      unpacked.set(dataset.file ?? "", { blob, url: URL.createObjectURL(blob) });
    }),
  );
