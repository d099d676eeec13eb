// The package's API: the command's verbs, in this process. types.d.ts has the types.
import { resolve } from "node:path";
import { runCommand } from "./command.js";
import { fileEffects } from "./files.js";

// Stands for a file that is only in memory. Errors call it by this name.
const GIVEN = "(the argument)";
const BAD_INPUT = 2;

/** @type {(words: string[], given?: string, options?: Partial<import("./types.js").RunOptions>) => Promise<any>} */
async function call(words, given = "", { env = process.env, signal, onMessage } = {}) {
  /** @type {Record<string, string>} */
  const printed = { stdout: "", stderr: "" };
  const status = await runCommand(
    { arguments: [...words, "--json"] },
    {
      read_file: (file, bytes) =>
        file.path === GIVEN ? { bytes: new TextEncoder().encode(given) } : fileEffects.read_file(file, bytes),
      write({ stream }, bytes) {
        const text = new TextDecoder().decode(bytes);
        printed[stream] = stream === "stdout" ? printed[stream] + text : text;
        if (stream === "stderr") onMessage?.(text);
      },
      environment: ({ name }) => ({ value: env[name] }),
      await_interrupt: () =>
        new Promise((heard) =>
          signal?.aborted ? heard() : signal?.addEventListener("abort", () => heard(), { once: true }),
        ),
    },
  );
  if (status === BAD_INPUT) throw new Error(printed.stderr.replace(/^demur: /, "").trim());
  return JSON.parse(printed.stdout);
}

/** @type {typeof import("./types.js").estimate} */
export const estimate = async (counts) => (await call(["ri", GIVEN], JSON.stringify([counts])))[0];

/** @type {typeof import("./types.js").grade} */
export async function grade(rows, { grader = "rules", refusal_phrases: phrases = [], tolerance = 0 } = {}) {
  const options = [
    `--grader=${grader}`,
    `--refusal-phrases=${phrases.join("|")}`,
    `--tolerance=${tolerance}`,
  ];
  return rows.length === 0 ? [] : call(["grade", GIVEN, ...options], JSON.stringify(rows));
}

/** @type {typeof import("./types.js").run} */
export const run = (experiment, { out, data, ...options }) =>
  call(
    [
      "run",
      typeof experiment === "string" ? resolve(experiment) : GIVEN,
      `--out=${out ?? ""}`,
      ...(data ? [`--data=${data}`] : []),
    ],
    JSON.stringify(experiment),
    options,
  );

/** @type {typeof import("./types.js").report} */
export const report = (runFile) => call(["report", resolve(runFile)]);
