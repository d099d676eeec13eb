// An Inspect log in its .eval form, a zip of JSON files, joined into its JSON form.
import { Unzip, UnzipInflate } from "fflate";
import { Decompress } from "fzstd";
import { checkLimit } from "./output.js";

/** Zip's method 93, as fflate takes a decoder. */
class UnzipZstd {
  static compression = 93;
  /** @type {import("fflate").AsyncFlateStreamHandler} */
  ondata = () => {};
  #stream = new Decompress((bytes, last) =>
    this.ondata(null, /** @type {Uint8Array<ArrayBuffer>} */ (bytes), Boolean(last)),
  );
  /** @type {(bytes: Uint8Array, last: boolean) => void} */
  push = (bytes, last) => this.#stream.push(bytes, last);
}

/** @type {(bytes: Uint8Array, limits: import("./output.js").Limits) => Promise<Uint8Array>} */
export async function inspectLogToJson(bytes, limits) {
  /** @type {Map<string, BlobPart[]>} a sample that was written twice counts once */
  const files = new Map();
  let size = 0;
  const zip = new Unzip((file) => {
    if (!/^(header|_journal\/start|samples\/.*)\.json$/.test(file.name)) return;
    files.set(file.name, []);
    file.ondata = (error, part) => {
      if (error) throw error;
      checkLimit(limits, "bytes", (size += part.length));
      files.get(file.name)?.push(part.slice());
    };
    file.start();
  });
  zip.register(UnzipInflate);
  zip.register(UnzipZstd);
  for (let at = 0; at < bytes.length; at += 1 << 16)
    zip.push(bytes.subarray(at, at + (1 << 16)), at + (1 << 16) >= bytes.length);

  // A log that was cut short has only the journal's start.
  const header = files.get("header.json") ?? files.get("_journal/start.json");
  if (!header) throw new Error("it has no header");
  const fields = (await new Blob(header).text()).trim().slice(1, -1);
  const samples = [...files]
    .filter(([name]) => name.startsWith("samples/"))
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const parts = samples.flatMap(([, sample], at) => [at === 0 ? "" : ",", ...sample]);
  return new Uint8Array(
    await new Blob([
      `{${files.has("header.json") ? "" : '"status":"started",'}${fields},"samples":[`,
      ...parts,
      "]}",
    ]).arrayBuffer(),
  );
}
