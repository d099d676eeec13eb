// Installs promptfoo and Inspect, and sets each to ask the questions and match the answers.
import { copyFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { root, run } from "../scripts/shell.js";
import { condaEnvironment, findToolchain, provide } from "../scripts/toolchain.js";
import { CONCURRENCY, writeQuestions } from "./measure.js";
import { questions } from "./questions.js";

const PROMPTFOO = "0.126.0";
const INSPECT = "0.3.298";
// promptfoo needs a newer Node than Demur does.
const RUNTIMES = ["nodejs=22.22.3"];

export const PEER_VERSIONS = `promptfoo ${PROMPTFOO}, Inspect ${INSPECT}`;

/** @typedef {{runtimes: string, promptfoo: string, inspect: string}} Peers folders of programs */

/** @returns {Promise<string>} the folder of its programs, Python among them */
export async function installInspect() {
  const { python } = await findToolchain();
  const packages = [`inspect-ai==${INSPECT}`, "openai==3.76.1"];
  const inspect = await provide("inspect", [python, ...packages].join(" "), (folder) => {
    run(python, ["-m", "venv", folder]);
    run(join(folder, "bin", "python"), ["-m", "pip", "install", "-q", "--only-binary=:all:", ...packages]);
  });
  return join(inspect, "bin");
}

/** @returns {Promise<Peers>} */
export async function installPeers() {
  const runtimes = join(await condaEnvironment("peer-runtimes", RUNTIMES), "bin");
  const promptfoo = await provide("promptfoo", PROMPTFOO, (folder) => {
    const install = [
      "install",
      "--prefix",
      folder,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--loglevel=error",
    ];
    run("env", [
      `PATH=${runtimes}${delimiter}${process.env.PATH}`,
      "npm",
      ...install,
      `promptfoo@${PROMPTFOO}`,
    ]);
  });
  return { runtimes, promptfoo: join(promptfoo, "node_modules", ".bin"), inspect: await installInspect() };
}

/**
 * Both keep their results, as Demur does. Neither caches replies or draws progress.
 * @param {Peers} peers
 * @returns {Record<"promptfoo" | "inspect", import("./measure.js").Tool>}
 */
export const peerTools = (peers) => ({
  promptfoo({ folder, baseUrl, count }) {
    const config = {
      prompts: ["{{question}}"],
      providers: [{ id: "openai:chat:bench", config: { apiBaseUrl: baseUrl } }],
      defaultTest: { assert: [{ type: "equals", value: "{{answer}}" }] },
      tests: questions(count).map((vars) => ({ vars })),
    };
    writeFileSync(join(folder, "config.json"), JSON.stringify(config));
    const quiet = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share"];
    return {
      command: [
        join(peers.promptfoo, "promptfoo"),
        "eval",
        "-c",
        "config.json",
        "-j",
        `${CONCURRENCY}`,
        ...quiet,
      ],
      env: {
        PATH: peers.runtimes + delimiter + process.env.PATH,
        PROMPTFOO_DISABLE_TELEMETRY: "1",
        PROMPTFOO_DISABLE_UPDATE: "1",
        // The server gets some answers wrong on purpose.
        PROMPTFOO_FAILED_TEST_EXIT_CODE: "0",
      },
    };
  },

  inspect(job) {
    copyFileSync(join(root, "bench", "inspect_task.py"), join(job.folder, "task.py"));
    const task = ["task.py", "-T", `path=${writeQuestions(job)}`];
    const model = [
      "--model",
      "openai-api/local/bench",
      "--model-base-url",
      job.baseUrl,
      "--max-connections",
      `${CONCURRENCY}`,
    ];
    return {
      command: [
        join(peers.inspect, "inspect"),
        "eval",
        ...task,
        ...model,
        "--display",
        "none",
        "--no-log-realtime",
      ],
      env: { LOCAL_API_KEY: "sk-benchmark-only" },
    };
  },
});
