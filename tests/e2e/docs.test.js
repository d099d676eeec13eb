// The manual's examples, run as they are written. The pages follow these conventions:
// - Every `sh` block is run, unless the line before it is `<!-- not run: REASON -->`.
// - A command must exit with 0, unless it ends with `# exits with N`.
// - A block that follows "Save this as `NAME`" is written to that file.
// - An `output` block must be part of what the last command printed.
import Ajv from "ajv/dist/2020.js";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { demur, root, scratch } from "./support/command.js";

const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

const unwrapped = (text) => text.replace(/\s+/g, " ").trim();

/** A page's fenced blocks, each with the line of text that leads up to it. */
const blocksOf = (page) =>
  [...read(page).matchAll(/^(.*)\n+```(\w+)\n([^]*?)^```$/gm)].map(([, lead, language, text]) => ({
    lead,
    language,
    text,
  }));

/** Runs a line of an `sh` block in `cwd`. If it is a `demur` command, adds what it printed to `printed`. */
async function runLine(line, cwd, printed) {
  // Building and testing are what brought us here.
  if (line.startsWith("npm ")) return;
  const echo = /^echo '(.*)' > (\S+)$/.exec(line);
  if (echo) return writeFileSync(join(cwd, echo[2]), echo[1]);

  const [, command, exit = 0] = /^npx demur (.*?) *(?:# exits with (\d)|#.*)?$/.exec(line) ?? [];
  assert.ok(command, `This test cannot run "${line}". Mark its block as not run.`);
  const words = [...command.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const { status, stdout, stderr } = await demur(words, { cwd });
  assert.equal(status, Number(exit), `${line}\n${stderr}`);
  printed.push({ command, output: unwrapped(stdout) });
}

/** Follows a page from top to bottom, in a folder that has the examples, and gives what each command printed. */
async function follow(t, page) {
  const cwd = scratch(t);
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  const printed = [];
  for (const { lead, language, text } of blocksOf(page)) {
    const file = /[Ss]ave this as `([^`]+)`/.exec(lead)?.[1];
    if (file) {
      writeFileSync(join(cwd, file), text);
    } else if (language === "output") {
      const { output } = printed.at(-1);
      assert.ok(
        output.includes(unwrapped(text)),
        `${page} shows\n${text}\nbut the command printed\n${output}`,
      );
    } else if (language === "sh" && !lead.startsWith("<!-- not run: ")) {
      for (const line of text.trim().split("\n")) await runLine(line, cwd, printed);
    }
  }
  return printed;
}

test("getting started leads from a spreadsheet to a choice, and from a log to a threshold and a gate", async (t) => {
  const printed = await follow(t, "docs/getting-started.md");
  const outputOf = (verb) => printed.find(({ command }) => command.startsWith(verb)).output;
  assert.match(outputOf("plan"), /160/);
  assert.match(
    outputOf("compare"),
    /Refusal Index is better for new than for old.*Refusal rate too close to call/,
  );
  assert.match(outputOf("threshold"), /cannot vouch.*Answer where the confidence/);
  assert.match(printed.at(-1).output, /Passed 2 checks/);
  assert.ok(read("docs/getting-started.md").includes(read("examples/choice.json")));
});

// The verbs that each page must show at work, so that an example cannot drop out of the test unnoticed.
const VERBS_SHOWN = {
  "README.md": ["run"],
  "docs/evaluations.md": ["run", "ri", "study"],
  "docs/models.md": ["models", "local", "run"],
  "docs/data.md": ["items", "questions", "import"],
  "docs/running.md": ["run", "plan", "batch"],
  "docs/results.md": ["run", "report", "compare", "threshold", "gate"],
  "docs/grading.md": ["grade", "run", "regrade", "audit"],
  "docs/sharing.md": ["run", "export", "link"],
  "docs/reference.md": ["run"],
};

for (const [page, verbs] of Object.entries(VERBS_SHOWN)) {
  test(`the examples of ${page} run`, async (t) => {
    const ran = (await follow(t, page)).map(({ command }) => command.split(" ")[0]);
    assert.deepEqual(
      verbs.filter((verb) => !ran.includes(verb)),
      [],
    );
  });
}

test("every JSON example parses, and every experiment fits the schema", () => {
  const fits = new Ajv().compile(JSON.parse(read("schemas/experiment.schema.json")));
  const experiments = pages
    .flatMap(blocksOf)
    .filter(({ language }) => language === "json")
    .map(({ text }) => JSON.parse(text))
    .filter((value) => "benchmark" in value);
  assert.ok(experiments.length > 10);
  for (const experiment of experiments)
    assert.ok(fits(experiment), JSON.stringify([experiment, fits.errors]));
});

test("the library's example runs", (t) => {
  const cwd = scratch(t, { "example.mjs": /```js\n(.*?)```/s.exec(read("docs/reference.md"))[1] });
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
