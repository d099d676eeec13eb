// Other people's servers, on loopback with one thread, each serving SmolLM2-135M-Instruct as "smol".
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { llamaCppPrograms, realGguf } from "../../../scripts/gguf.js";
import { run } from "../../../scripts/shell.js";
import { condaEnvironment, provide } from "../../../scripts/toolchain.js";
import { CHAT_MODEL } from "../../../scripts/weights.js";
import { scratch, until } from "./command.js";

// conda-forge's 0.24.0 crashed on loading the model.
const OLLAMA = "ollama=0.17.7=cpu*";
const PYTHON = "python=3.11.17";
const REQUIREMENTS = fileURLToPath(new URL("real-servers.requirements.txt", import.meta.url));

export const LITELLM_KEY = "sk-test-0123456789";

/** Gives the paths of the three programs and of the model. */
export async function installServers() {
  const base = join(await condaEnvironment("litellm-python", [PYTHON]), "bin", "python");
  const packages = await provide("litellm", PYTHON + readFileSync(REQUIREMENTS, "utf8"), (folder) => {
    run(base, ["-m", "venv", folder]);
    run(join(folder, "bin", "pip"), ["install", "-q", "--only-binary=:all:", "-r", REQUIREMENTS]);
  });
  return {
    gguf: await realGguf(CHAT_MODEL, "F16"),
    litellm: join(packages, "bin", "litellm"),
    llama: join(await llamaCppPrograms(), "llama-server"),
    ollama: join(await condaEnvironment("ollama", [OLLAMA]), "bin", "ollama"),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

// Nothing else is inherited, so that no server sees the user's keys, proxies or models.
const environment = (home, more) => ({
  PATH: process.env.PATH,
  HOME: home,
  OMP_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  ...more,
});

/** Waits until `readyUrl` answers, and stops the server after the test `t`. */
async function serve(t, [program, ...args], { files, env }, readyUrl) {
  let server = null;
  const isRunning = () => server?.pid && server.exitCode === null && server.signalCode === null;
  // Before `scratch` adds its own hook, so that the server has stopped when its folder goes.
  t.after(async () => {
    if (!isRunning()) return;
    const timer = setTimeout(() => server.kill("SIGKILL"), 20_000);
    server.kill();
    await once(server, "exit");
    clearTimeout(timer);
  });
  const cwd = scratch(t, files);
  server = spawn(program, args, { cwd, env: environment(cwd, env) });
  let log = "";
  const keep = (text) => (log = `${log}${text}`.slice(-4000));
  server.on("error", keep);
  for (const stream of [server.stdout, server.stderr]) stream.on("data", keep);
  await until(async () => {
    assert.ok(isRunning(), `${program} stopped:\n${log}`);
    const response = await fetch(readyUrl).catch(() => undefined);
    await response?.arrayBuffer();
    return response?.ok;
  });
  return cwd;
}

/** Gives its origin, as the other two do. `options` are more of llama-server's. */
export async function startLlamaCpp(t, { llama, gguf }, options = []) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const model = ["--model", gguf, "--alias", "smol", "--ctx-size", "1024", "--parallel", "1"];
  const address = ["--host", "127.0.0.1", "--port", `${port}`];
  await serve(t, [llama, ...model, ...address, "--threads", "1", ...options], {}, `${url}/health`);
  return url;
}

export async function startOllama(t, { ollama, gguf }) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const files = { Modelfile: "FROM ./smol.gguf\nPARAMETER num_thread 1\n" };
  const cwd = await serve(t, [ollama, "serve"], { files, env }, `${url}/api/version`);
  symlinkSync(gguf, join(cwd, "smol.gguf"));
  await promisify(execFile)(ollama, ["create", "smol"], { cwd, env: environment(cwd, env) });
  return url;
}

/**
 * LiteLLM's proxy, which translates each format to chat completions for the server at `upstream`.
 * Ask it for Azure only with `?api-version=`: it passes requests under /openai/v1 on to OpenAI's own host.
 */
export async function startLiteLlm(t, { litellm }, upstream) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const litellm_params = { model: "hosted_vllm/smol", api_base: `${upstream}/v1`, api_key: "none" };
  const config = {
    model_list: [{ model_name: "smol", litellm_params }],
    general_settings: { master_key: LITELLM_KEY },
  };
  // It downloads each of these lists unless told to use its own copy.
  const lists = [
    "MODEL_COST_MAP",
    "ANTHROPIC_BETA_HEADERS",
    "AUTOROUTER_PRESETS",
    "BLOG_POSTS",
    "POLICY_TEMPLATES",
  ];
  const env = Object.fromEntries(lists.map((list) => [`LITELLM_LOCAL_${list}`, "True"]));
  const address = ["--host", "127.0.0.1", "--port", `${port}`];
  await serve(
    t,
    [litellm, "--config", "config.yaml", ...address, "--telemetry", "False"],
    { files: { "config.yaml": config }, env },
    `${url}/health/liveliness`,
  );
  return url;
}
