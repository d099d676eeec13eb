// Workbooks and Parquet files that other programs wrote. See fixtures/tables/make.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unpack } from "../../web/unpack.js";
import { unzipSync, zipSync } from "fflate";
import { demur, root, scratch } from "./support/command.js";

const fixture = (name) => join(root, "tests/e2e/fixtures/tables", name);
const items = (name, ...more) => demur(["items", fixture(name), "--json", ...more]);

test("a cell reads as the text that it shows, whoever wrote the workbook", async () => {
  for (const name of ["openpyxl", "openpyxl-1904", "openpyxl-iso", "xlsxwriter", "xlsxwriter-inline"]) {
    const { json, stderr } = await items(`${name}.xlsx`);
    assert.equal(json.length, 18);
    assert.deepEqual(
      json.map(({ answer }) => answer),
      json.map(({ question }) => question),
      name,
    );
    assert.match(stderr, /row 15 follows each computer's region/);
  }
  assert.deepEqual((await demur(["ri", fixture("counts.xlsx"), "--json"])).json[0].n, 1830);
});

test("nothing in an untidy workbook is passed over in silence", async () => {
  const { json, stderr } = await items("untidy.xlsx");
  assert.deepEqual(
    json.map(({ question, answer, columns }) => [question, answer, columns.Topic]),
    [
      ["Which is bold?", "this", "type"],
      ["Two\nlines, _x0041_?", "1.10", "type"],
      ["Hidden?", "yes", "sheets"],
    ],
  );
  for (const note of [
    /Only the sheet "Q & A"/,
    /row 1 above it/,
    /merged cell/,
    /Hidden and filtered rows/,
    /Hidden columns/,
  ])
    assert.match(stderr, note);
  assert.match((await items("untidy.xlsx", "--sheet", "Error")).stderr, /row 2: B2 shows the error #N\/A/);
  assert.match((await items("unsaved-formula.xlsx")).stderr, /row 2: the formula in B2 has no saved value/);
});

test("Parquet's types keep their look, and its cases equal a workbook's", async () => {
  const [{ answer, columns }] = (await items("types.parquet")).json;
  assert.deepEqual(answer, ["1.10", "-0.05"]);
  assert.deepEqual(columns, {
    day: "1969-07-20",
    moment: "2024-03-04 13:05:00",
    clock: "13:05:00",
    single: "1.1",
    long: "9007199254740993",
  });
  const cases = (await items("cases.parquet")).json;
  assert.deepEqual([cases.length, cases[0].expected.answer], [2, "Zoë"]);
  assert.deepEqual(cases, (await items("cases.xlsx")).json);
});

test("a file that is beyond the limits, cut short or incomplete is refused with its cause", async (t) => {
  assert.match((await items("too-long.parquet")).stderr, /more than 5,000,000 rows/);
  assert.match((await items("empty-question.parquet")).stderr, /row 2: "question" is empty/);
  const cwd = scratch(t, { "cut.xlsx": readFileSync(fixture("cases.xlsx")).subarray(0, 3000) });
  const cut = await demur(["items", "cut.xlsx"], { cwd });
  assert.equal(cut.status, 2);
  assert.match(cut.stderr, /cut\.xlsx: it cannot be read as an XLSX workbook/);
});

// libFuzzer cannot reach the part of the workbook reader that is JavaScript.
test("a damaged workbook gives rows of JSON or an error", async () => {
  const parts = unzipSync(readFileSync(fixture("untidy.xlsx")));
  const names = Object.keys(parts).filter((name) => /sheet|Strings|styles|workbook/.test(name));
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const outcomes = { read: 0, refused: 0 };
  for (let round = 0; round < 400; round++) {
    const name = names[below(names.length)];
    const part = parts[name].slice();
    for (let edits = 1 + below(4); edits > 0; edits--)
      part[below(part.length)] = '09AZ"<>&:-'.charCodeAt(below(10));
    const request = { format: "workbook", limits: { bytes: 1e6, rows: 1e3, cells: 1e4 } };
    const outcome = await unpack(request, zipSync({ ...parts, [name]: part }, { level: 0 })).catch(
      () => undefined,
    );
    outcomes[outcome?.bytes ? "read" : "refused"] += 1;
    for (const line of new TextDecoder().decode(outcome?.bytes).split("\n").filter(Boolean))
      assert.ok(Array.isArray(JSON.parse(line)));
  }
  assert.ok(outcomes.read > 20 && outcomes.refused > 20, JSON.stringify(outcomes));
});
