// Installs the package outside the checkout, and uses it there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, scratch } from "./command.js";

export const npm = (cwd, ...words) =>
  execFileSync("npm", words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

/** `sourceIn(folder)` gives what to install, and `options` go to `npm install`. */
export async function checkInstall(t, sourceIn, ...options) {
  const user = `import { estimate } from "demur";
const { refusal_index } = await estimate({ answered_correct: 70, answered_wrong: 60, refused_correct: 10, refused_wrong: 60 });
console.log(refusal_index.value?.toFixed(1));
// @ts-expect-error: the types are found.
export const wrong = () => estimate("no");`;
  const cwd = scratch(t, { "package.json": { private: true, type: "module" }, "user.js": user });
  npm(cwd, "install", "--no-audit", "--no-fund", ...options, sourceIn(cwd));

  // Nothing but Node is on its PATH.
  const program = join(cwd, "node_modules/.bin/demur");
  const alone = { cwd, env: { PATH: "", HOME: cwd }, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] };
  const node = (...words) => execFileSync(process.execPath, words, alone);
  const report = JSON.parse(
    node(program, "run", "node_modules/demur/examples/choice.json", "--out", "r.jsonl", "--json"),
  );
  assert.deepEqual([report.complete, report.results[0].n], [true, 160]);
  assert.match(node(program, "items", join(root, "tests/e2e/fixtures/tables/openpyxl.xlsx")), /18 items/);
  for (const [file, engine] of [
    ["llama-Q4_K_M", /Demur/],
    ["granite-Q8_0", /llama\.cpp/],
  ])
    assert.match(node(program, "check", "local", join(root, `tests/fixtures/gguf/${file}.gguf`)), engine);
  node(program, "export", "r.jsonl", "--format", "png", "--out", ".");
  assert.ok(existsSync(join(cwd, "chart-1-refusal-index.png")));
  assert.equal(node("user.js"), "0.6\n");
  node(
    join(root, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--checkJs",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "user.js",
  );

  const server = spawn(process.execPath, [program, "serve", "--port", "0", "--json"], alone);
  t.after(() => server.kill());
  const { url } = JSON.parse(await once(server.stdout, "data"));
  assert.match(await (await fetch(url)).text(), /<title>Demur/);
  assert.ok(WebAssembly.validate(await (await fetch(`${url}demur.wasm`)).arrayBuffer()));
}
