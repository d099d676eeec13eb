// The command's effects on files.
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const cacheRoot = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "demur");
const cacheFolder = join(cacheRoot, "data");

const PART_BYTES = 4 << 20;

/**
 * @param {number} file
 * @param {number | null} position none to go on from the last read, as a pipe must
 */
export function readPart(file, position, most = PART_BYTES) {
  const part = Buffer.allocUnsafe(most);
  return part.subarray(0, readSync(file, part, 0, most, position));
}

/**
 * Whole or not at all. A link stays a link, and a device or a pipe is written to.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function writeWhole(path, bytes) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found && !found.isFile()) return writeFileSync(path, bytes);
  const target = found ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}`;
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** @param {string} path the same for every name of one file, and undefined for anything but a file */
function identityOf(path) {
  const found = existsSync(path) ? statSync(path, { bigint: true }) : undefined;
  return found?.isFile() ? `${found.dev}-${found.ino}` : undefined;
}

/** @type {Record<string, import("../core.js").Effect>} */
export const fileEffects = {
  read_file: ({ path, most }) =>
    statSync(path).size > most ? { value: { too_large: true } } : { bytes: readFileSync(path) },
  // Its value is the open file.
  read_part({ path, from }) {
    const file = from || openSync(path, "r");
    let isOver = true;
    try {
      const bytes = readPart(file, null);
      isOver = bytes.length === 0;
      return { value: file, bytes };
    } finally {
      if (isOver) closeSync(file);
    }
  },
  // The start of a file, and which of `others` is the same one.
  peek_file({ path, others }) {
    const identity = identityOf(path);
    if (!identity) return;
    const file = openSync(path, "r");
    const bytes = readPart(file, 0, 200);
    closeSync(file);
    return {
      value: { same_as: others.find((/** @type {string} */ other) => identityOf(other) === identity) },
      bytes,
    };
  },
  write_file: ({ path }, bytes) => writeWhole(path, bytes),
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
    writeWhole(path, bytes);
  },
};
