// `npm run fuzz -- [SECONDS] [TARGET...]` runs libFuzzer on each parser in turn, under ASan and UBSan.
// A find is saved beside the target's seeds, where `npm test` replays it.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { build, configure } from "./cmake.js";
import { root, stop } from "./shell.js";

const inputs = join(root, "tests", "fuzz", "inputs");
const known = readdirSync(inputs);
const names = process.argv.slice(2);
const seconds = /^\d+$/.test(names[0] ?? "") ? Number(names.shift()) : 30;
for (const name of names) if (!known.includes(name)) stop(`"${name}" is not one of ${known.join(", ")}.`);

const tree = await configure("fuzz", { tests: false });
build(tree, ["fuzzer"]);

let finds = 0;
for (const name of names.length > 0 ? names : known) {
  const corpus = join(tree, "corpus", name);
  mkdirSync(corpus, { recursive: true });
  const options = [`-max_total_time=${seconds}`, "-timeout=25", "-print_final_stats=1", "-verbosity=0"];
  const { status, stderr } = spawnSync(
    join(tree, "fuzzer"),
    [...options, `-artifact_prefix=${join(inputs, name)}/`, corpus, join(inputs, name)],
    { env: { ...process.env, DEMUR_FUZZ_TARGET: name }, encoding: "utf8", maxBuffer: Infinity },
  );
  const executions = Number(/number_of_executed_units: (\d+)/.exec(stderr)?.[1] ?? 0);
  console.log(
    `${name}: ${executions.toLocaleString("en")} executions${status === 0 ? "" : `, and a find:\n${stderr}`}`,
  );
  if (status !== 0) finds += 1;
}
if (finds > 0)
  stop(
    `${finds} of the targets failed. Fix the fault, and commit its input under a name that says what it was.`,
  );
