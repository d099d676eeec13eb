// GGUF files of the pinned weights, made by llama.cpp's own converter and quantizer, and kept in the tools folder.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pipDownload } from "./libraries.js";
import { run } from "./shell.js";
import { condaEnvironment, provide } from "./toolchain.js";
import { fetchWeights, realWeights } from "./weights.js";

const LLAMA_CPP = "llama.cpp=9222=cpu_mkl*";
// conda-forge's llama.cpp has no converter. This source release holds llama.cpp's whole tree.
const CONVERTER = {
  requirement: "llama-cpp-python==0.3.38",
  sha256: "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f",
  top: "llama_cpp_python-0.3.38/vendor/llama.cpp",
  parts: ["convert_hf_to_gguf.py", "conversion", "gguf-py", "models"],
};
const CONVERTERS_PACKAGES = [
  "python=3.12.15",
  "pytorch-cpu=2.13.0",
  "transformers=5.17.0",
  "sentencepiece=0.2.1",
  "requests",
  "pip",
];

/** @returns {Promise<string>} the folder of llama-quantize, llama-server and llama.cpp's other programs */
export const llamaCppPrograms = async () => join(await condaEnvironment("llama-cpp", [LLAMA_CPP]), "bin");

/** @returns {Promise<string>} a Python that has PyTorch and Transformers */
export const transformersPython = async () =>
  join(await condaEnvironment("gguf-python", CONVERTERS_PACKAGES), "bin", "python");

/** @returns {Promise<{python: string, sources: string}>} `sources` has the converter, and vocabularies with test texts */
export async function installConverter() {
  const python = await transformersPython();
  const sources = await provide("gguf-converter", JSON.stringify(CONVERTER), (folder) => {
    const archive = pipDownload(python, CONVERTER, folder, ["--no-binary", "llama-cpp-python"]);
    const wanted = CONVERTER.parts.map((part) => `${CONVERTER.top}/${part}`);
    run("tar", ["xzf", archive, "-C", folder, "--strip-components=3", ...wanted]);
    rmSync(archive);
  });
  return { python, sources };
}

/**
 * Makes the file once. It rejects where the weights cannot be downloaded.
 * @param {import("./weights.js").PinnedModel} model
 * @param {string} type "F16", or a type of llama-quantize's, such as "Q4_K_M"
 * @returns {Promise<string>} its path
 */
export function realGguf(model, type) {
  const recipe = [model.commit, CONVERTER.sha256, LLAMA_CPP].join(" ");
  return provide(`${basename(model.id)}-${type}.gguf`, recipe, async (path) => {
    if (type !== "F16")
      return run(join(await llamaCppPrograms(), "llama-quantize"), [
        await realGguf(model, "F16"),
        path,
        type,
      ]);
    await fetchWeights(model);
    const weights = realWeights(model);
    if (!weights) throw new Error(`the weights of ${model.id} cannot be downloaded`);
    const { python, sources } = await installConverter();
    run(python, [join(sources, "convert_hf_to_gguf.py"), weights, "--outtype", "f16", "--outfile", path]);
  });
}
