// The manual's commands, run as they are written.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { demur, root, scratch } from "./support/command.js";

/** Runs each `npx demur` line of a page, in a folder that has the examples, and gives what each printed. */
async function follow(t, page) {
  const cwd = scratch(t);
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  const printed = [];
  for (const [, line] of readFileSync(join(root, page), "utf8").matchAll(/^ *npx demur (.*?) *(?:#.*)?$/gm)) {
    const { status, stdout, stderr } = await demur(line.split(" "), { cwd });
    assert.equal(status, 0, `${line}\n${stderr}`);
    printed.push(stdout.replace(/\s+/g, " "));
  }
  return printed;
}

test("the walkthrough leads from a spreadsheet to a choice", async (t) => {
  const [, plan, , , comparison] = await follow(t, "docs/walkthrough.md");
  assert.match(plan, /160/);
  assert.match(comparison, /Refusal Index is better for new than for old.*Refusal rate too close to call/);
  assert.ok(
    readFileSync(join(root, "docs/walkthrough.md"), "utf8").includes(
      readFileSync(join(root, "examples/choice.json"), "utf8"),
    ),
  );
});

for (const page of ["exports", "gate", "links"]) {
  test(`the commands of docs/${page}.md succeed`, async (t) =>
    assert.ok((await follow(t, `docs/${page}.md`)).length > 1));
}

const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

test("the library's example runs", (t) => {
  const cwd = scratch(t, { "example.mjs": /```js\n(.*?)```/s.exec(read("docs/install.md"))[1] });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/demur"));
  assert.match(
    execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" }),
    /^0\.\d+ correct true 200\n$/,
  );
});

test("every command in the manual names a verb, and options that the verb has", async () => {
  const used = new Map();
  for (const page of pages) {
    for (const [, verb, rest] of read(page).matchAll(
      /(?:^ *|`|npx (?:--no )?)demur ([a-z][a-z-]*)([^`|#\n]*)/gm,
    ))
      used.set(verb, [...(used.get(verb) ?? []), ...(rest.match(/--[a-z-]+/g) ?? [])]);
  }
  assert.ok(used.size > 10);
  for (const [verb, options] of used) {
    const { status, stdout } = await demur([verb, "--help"]);
    assert.deepEqual(
      [verb, status, options.filter((option) => option !== "--help" && !stdout.includes(option))],
      [verb, 0, []],
    );
  }
});

test("every link in the manual leads somewhere, and the README lists every page", () => {
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(
    [...broken, ...pages.slice(1).filter((page) => !read("README.md").includes(`(${page})`))],
    [],
  );
});
