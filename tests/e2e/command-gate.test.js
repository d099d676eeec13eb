// `demur gate`.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { demur, scratch } from "./support/command.js";
import { experimentWith } from "./support/experiments.js";

test("a gate fails below a threshold or a baseline, says when it cannot tell, and never passes an incomplete run", async (t) => {
  const cwd = scratch(t);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  for (const [name, index, limit] of [
    ["good", 0.7, 1000],
    ["bad", 0.2, 1000],
    ["small", 0.7, 60],
  ]) {
    writeFileSync(
      join(cwd, "e.json"),
      JSON.stringify(
        experimentWith({
          dataset: "starter",
          limit,
          models: [{ provider: "simulated", name: `<${name}>`, index }],
        }),
      ),
    );
    await demur(["run", "e.json", "--out", name], { cwd });
  }
  writeFileSync(join(cwd, "cut"), read("good").split("\n").slice(0, -20).join("\n"));

  const cases = [
    ["good --min refusal_index=0.5 --max refusal_rate=50%", 0, false],
    ["bad --min refusal_index=0.5 --min accuracy=0", 1, false],
    ["good --max refusal_rate=0.2", 1, false],
    ["small --min refusal_index=0.4", 0, true],
    ["small --min refusal_index=0.4 --strict", 1, true],
    ["bad --baseline good", 1, false],
    ["good --baseline bad --strict", 0, false],
    ["small --baseline good", 0, true],
    ["cut --min refusal_index=0", 3, false],
    ["good --baseline cut --tolerance 1", 3, false],
  ];
  for (const [line, status, tooSmall] of cases) {
    const gate = await demur(
      ["gate", ...line.split(" "), "--json", "--junit", "j.xml", "--markdown", "s.md"],
      { cwd },
    );
    assert.deepEqual(
      [gate.status, gate.json.passed, /too small to tell/.test(gate.json.reading)],
      [status, status === 0, tooSmall],
      `${line}: ${gate.stdout}`,
    );
    assert.deepEqual(
      [
        read("j.xml").includes("<failure"),
        read("j.xml").includes("<skipped"),
        read("s.md").includes("| FAIL"),
      ],
      [status !== 0, status === 0 && tooSmall, status !== 0],
      line,
    );
    assert.match(read("j.xml"), /&lt;\w+&gt; \(simulated\)/);
  }
  for (const [line, message] of [
    ["good", /nothing to hold/],
    ["good --min refusal_indx=0.3", /Did you mean/],
    ["good --min accuracy=50", /beyond its range/],
  ])
    assert.match((await demur(["gate", ...line.split(" ")], { cwd })).stderr, message);
});
