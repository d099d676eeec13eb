// Files dropped anywhere on the page, and files, rows or links pasted outside a field. The core decides what they are.

/** @type {Map<number, File>} those that the core has heard of, and not yet read */
const given = new Map();
let lastFile = 0;

/**
 * @param {import("../core.js").Core["send"]} send
 * @param {string} id the file button's, or "dropped"
 * @param {File} file
 */
export function sendFile(send, id, file) {
  given.set(++lastFile, file);
  send("file", { id, name: file.name, size: file.size, file: lastFile });
}

/** @type {Record<string, import("../core.js").Effect>} */
export const fileEffects = {
  async file_read({ file: number, most }) {
    const file = /** @type {File} */ (given.get(number));
    if (most >= file.size) given.delete(number);
    return { bytes: new Uint8Array(await file.slice(0, most).arrayBuffer()) };
  },
};

/** @param {import("../core.js").Core["send"]} send */
export function listenForFiles(send) {
  /** @type {(files: FileList) => void} */
  function take(files) {
    if (files.length === 1) sendFile(send, "dropped", files[0]);
    else send("file", { id: "dropped", name: files[0].name, count: files.length });
  }
  /** @type {(on: boolean) => void} */
  const highlight = (on) => void document.body.classList.toggle("dropping", on);

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault(); // or the browser leaves the page to show the file
    if (document.body.classList.contains("embedded")) event.dataTransfer.dropEffect = "none";
    else highlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof Element && target.matches(".line, .secret, .lines"))) return;
    // A spreadsheet puts a picture of its cells beside their text, and a copied file comes with its name.
    const text = clipboardData.getData("text/plain");
    if (clipboardData.files.length > 0 && !/[\r\n]/.test(text.trim())) take(clipboardData.files);
    else send("paste", {}, new TextEncoder().encode(text));
  });
}
