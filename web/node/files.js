// The command's effects on files.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const cacheRoot = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "demur");
const cacheFolder = join(cacheRoot, "data");

/** @type {Record<string, import("../core.js").Effect>} */
export const fileEffects = {
  read_file: ({ path }) => ({ bytes: readFileSync(path) }),

  // Whole or not at all.
  write_file({ path }, bytes) {
    writeFileSync(`${path}.${process.pid}`, bytes);
    renameSync(`${path}.${process.pid}`, path);
  },

  write_temporary({ name }, bytes) {
    const path = join(mkdtempSync(join(tmpdir(), "demur-")), name);
    writeFileSync(path, bytes);
    return { value: path };
  },

  make_folder: ({ path }) => void mkdirSync(path, { recursive: true }),

  rasterise: async (_, svg) => ({ bytes: (await import("./rasterise.js")).rasterise(svg) }),

  unpack: async (packing, bytes) => (await import("../unpack.js")).unpack(packing, bytes),

  cache_get({ key }) {
    const path = join(cacheFolder, key);
    return existsSync(path)
      ? { value: { found: true }, bytes: readFileSync(path) }
      : { value: { found: false } };
  },
  cache_put({ key }, bytes) {
    const path = join(cacheFolder, key);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, bytes);
    renameSync(`${path}.${process.pid}`, path);
  },
};
