// The unpacker, in Node and as the page's bundle, on files that other tools wrote (fixtures/packed/make.py).
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unpack } from "../../web/unpack.js";
import { startBrowser } from "./support/browser.js";

const fixture = (name) => new Uint8Array(readFileSync(new URL(`fixtures/packed/${name}`, import.meta.url)));
const text = (bytes) => new TextDecoder().decode(bytes);
const parse = (lines) =>
  lines
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

const ROWS = text(fixture("rows.jsonl"));
const CASES = {
  "snappy.parquet": { format: "parquet" },
  "zstd.parquet": { format: "parquet" },
  "gzip.parquet": { format: "parquet" },
  "rows.bz2": { format: "bzip2" },
  "two-streams.bz2": { format: "bzip2" },
  "rows.gz": { format: "gzip" },
  "rows.zip": { format: "zip", member: "data/rows.jsonl" },
  "rows.tar.gz": { format: "tar.gz", member: "data/rows.jsonl" },
};

function assertRows(name, unpacked) {
  if (name.endsWith(".parquet"))
    assert.deepEqual(parse(unpacked), parse(ROWS.replace("9007199254740993", '"$&"')), name);
  else assert.equal(unpacked, ROWS, name);
}

test("each packing is undone", async () => {
  for (const [name, packing] of Object.entries(CASES))
    assertRows(name, text((await unpack(packing, fixture(name))).bytes));
});

test("a file that was cut short is an error", async () => {
  for (const [name, packing] of Object.entries(CASES)) {
    const bytes = fixture(name);
    await assert.rejects(unpack(packing, bytes.slice(0, bytes.length * 0.8)), undefined, name);
  }
});

test("a missing member is an error that lists what there is", async () => {
  for (const name of ["rows.zip", "rows.tar.gz"]) {
    await assert.rejects(
      unpack({ ...CASES[name], member: "rows.jsonl" }, fixture(name)),
      /it has no rows.jsonl; it holds .*data\/other.txt/,
    );
  }
});

test("the page's bundle does the same, and is no part of the first load", async (t) => {
  const browser = await startBrowser();
  const { page, requests } = await browser.open(t);
  t.after(browser.close);
  assert.deepEqual(
    requests.filter((url) => url.includes("unpack")),
    [],
  );
  for (const [name, packing] of Object.entries(CASES)) {
    const inPage = async ([url, args, bytes]) =>
      new TextDecoder().decode((await (await import(url)).unpack(args, new Uint8Array(bytes))).bytes);
    assertRows(name, await page.evaluate(inPage, [`${browser.url}unpack.js`, packing, [...fixture(name)]]));
  }
});
