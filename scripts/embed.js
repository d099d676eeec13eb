// Writes files as a C++ source: embed.js OUTPUT LAYER FUNCTION FOLDER FILE...
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";

/**
 * @param {Buffer} bytes
 * @returns {string} a string literal; an octal escape has three digits, so none runs into the next byte
 */
function literal(bytes) {
  const text = bytes.toString("latin1");
  return `"${text.replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

const [output, layer, name, folder, ...files] = process.argv.slice(2);
const entries = files.map((file) => {
  const bytes = readFileSync(file);
  return `{${literal(Buffer.from(relative(folder, file)))}, {${literal(bytes)}, ${bytes.length}}},`;
});
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
  output,
  `#include "base/embedded.hpp"
namespace demur::${layer} {
std::span<const EmbeddedFile> ${name}() {
  static constexpr EmbeddedFile files[] = {
${entries.join("\n")}
  };
  return files;
}
}
`,
);
