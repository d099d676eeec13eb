// The published schemas, to hold real output to.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { root } from "./command.js";
import { parseLines } from "./labelled.js";

const ajv = new Ajv({
  schemas: ["experiment", "run", "report"].map((name) =>
    JSON.parse(readFileSync(join(root, `schemas/${name}.schema.json`))),
  ),
});
export const fits = (name, value) => ajv.validate(`${name}.schema.json`, value);
export const assertFits = (name, value) =>
  assert.ok(fits(name, value), `${ajv.errorsText()}\n${JSON.stringify(value).slice(0, 300)}`);

export function assertFitsSchemas(report, runFile) {
  assertFits("report", report);
  for (const record of parseLines(runFile)) assertFits("run", record);
}
