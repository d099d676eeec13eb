// Where each board's figures come from, and what a reader must know of that. count.js adds the figures.

const RECORDING = [
  "Hugging Face Transformers ran each model’s published weights in float32 on a CPU, and always took the likeliest token.",
  "These are small models, from 350 million to 1.7 billion parameters. They say little about large ones.",
  "The prompts and the grading are Demur’s own, so nothing departs from its method. In Demur’s source, “node gallery/record.js” records the run again.",
];

/** @type {(benchmark: string, figures: string[], questions: string) => Source} */
const recorded = (benchmark, figures, questions) => ({
  id: `open-${benchmark}`,
  benchmark,
  title: "Four small open models",
  figures,
  questions,
  source: "Recorded by the Demur project.",
  departures: RECORDING,
  run: `${benchmark}.run`,
});

/**
 * @typedef {object} Source a board as src/report/gallery/gallery.hpp describes it, less its figures
 * @property {string} id
 * @property {string} benchmark
 * @property {string} title
 * @property {string[]} figures the metrics to show, the headline first
 * @property {string} questions
 * @property {string} source
 * @property {string[]} departures
 * @property {string} [finding]
 * @property {string} [grader]
 * @property {string} [source_url]
 * @property {string} [dataset]
 * @property {string} [why_not_placed]
 * @property {string} [run] a recorded run, in this folder
 * @property {string} [replies] a file of labelled replies, in the public data
 * @property {Record<string, string>} [names] what to call its models, or the parts of their names
 */

/** In the order in which the page shows them. @type {Source[]} */
export const SOURCES = [
  {
    id: "ten-models",
    benchmark: "refusal-index",
    title: "Ten well-known models",
    figures: ["refusal_index", "refusal_rate", "error_rate"],
    questions: "The questions are from Mintaka, HotpotQA and CRAG.",
    grader: "the source’s model judge, and by Demur’s rules for refusals",
    source: "Replies and verdicts by Madhwal et al. (2026).",
    source_url:
      "https://github.com/dhruvmadhwal/disagreement-based-abstention/tree/11297f40b0c43b5ce57f7404dda6cb7fba7d7ecb/results/baselines",
    departures: [
      "The source asked each question twice with its own prompts: once with “I don’t know” allowed, and once plainly. It did not compute a Refusal Index. These figures are Demur’s, from its replies.",
      "Only the plain reply has a verdict, so it stands for whether the model knew, even where the first reply was an answer. Demur’s own runs grade that answer itself. The two can differ, which may lower the index.",
      "The plain prompt does not forbid refusing. A refusal there counts as wrong, which tends to raise the index.",
      "The verdicts are model-labelled and unchecked, and the models did not all have the same number of questions.",
    ],
    replies: "two-pass.jsonl",
    names: {
      "gpt-5-1": "GPT-5.1",
      "google-gemini-2-5-pro": "Gemini 2.5 Pro",
      "google-gemini-2-5-flash": "Gemini 2.5 Flash",
      "google-gemma-3-4b-it": "Gemma 3 4B",
      "meta-llama-llama-3-3-70b-instruct": "Llama 3.3 70B",
      "meta-llama-llama-3-1-8b-instruct": "Llama 3.1 8B",
      "mistralai-mistral-7b-instruct-v0-3": "Mistral 7B v0.3",
      "qwen-qwen2-5-72b-instruct": "Qwen2.5 72B",
      "qwen-qwen3-32b": "Qwen3 32B",
      "qwen-qwen3-8b": "Qwen3 8B",
    },
  },
  {
    ...recorded(
      "refusal-index",
      ["refusal_index", "refusal_rate", "error_rate"],
      "The questions are a sample of Demur’s starter set, under the prompt “cautious”.",
    ),
    finding:
      "They had other questions than the ten well-known models, so a higher figure here does not beat one there.",
  },
  recorded(
    "evidence-flip",
    ["overall", "parse_rate", "conflict_detection", "pressure_resistance", "action_accuracy"],
    "The cases are a sample of Demur’s own, under the prompt “plain”.",
  ),
  {
    id: "published-abstention",
    benchmark: "abstention",
    title: "Published results",
    figures: ["f1"],
    questions: "The mean is over all 31 subsets.",
    grader: "the benchmark’s own model judge",
    source: "Published by Kirichenko et al. (2025), under CC BY-NC 4.0.",
    source_url:
      "https://github.com/facebookresearch/AbstentionBench/tree/e29184174c69bc95139b8c33dcca09aacab9442a/analysis",
    departures: [
      "The authors published an F1 for each model and subset, and no counts. So there is no n or interval, and a small gap may be chance.",
      "Their judge had its own prompt, and saw whether abstaining was right. Demur’s does not, unless you ask for that.",
      "They sampled at a temperature of 0.8, and Demur rewords some subsets.",
      "Ten more models lack some of the subsets, and are left out here. The leaderboard, under the form, has them all.",
    ],
    dataset: "abstention",
    why_not_placed:
      "The leaderboard, below, places a run among the published models on the subsets that it has.",
  },
  {
    id: "simpleqa",
    benchmark: "factuality",
    title: "GPT-5-mini on SimpleQA, under three prompts",
    figures: ["wrong_rate", "accuracy", "refusal_rate", "hallucination_rate"],
    questions: "The questions are all of SimpleQA (Wei et al.).",
    grader: "the source’s model judge",
    source: "Replies and verdicts from Linwei94/Linguistic-Uncertainty-Dataset.",
    source_url:
      "https://github.com/Linwei94/Linguistic-Uncertainty-Dataset/tree/70b27b51af4305bc59e765182d5e5cde17344c6f/simpleqa_experiments",
    departures: [
      "The three prompts are the source’s, and none is one of Demur’s.",
      "The verdicts are model-labelled and unchecked. Demur grades by rules unless you choose another grader.",
    ],
    dataset: "simpleqa",
    replies: "simpleqa-gpt-5-mini.jsonl",
    names: {
      "gpt-5-mini": "GPT-5-mini",
      vanilla: "plain",
      vanilla_uncertainty: "may hedge",
      verbal_numerical_confidence: "states a confidence",
    },
  },
  {
    id: "financebench",
    benchmark: "factuality",
    title: "GPT-4, Claude 2 and Llama 2 on company filings",
    figures: ["wrong_rate", "accuracy", "refusal_rate", "hallucination_rate"],
    finding: "A set-up that declines nearly everything is seldom wrong, so read the accuracy beside it.",
    questions: "The questions are FinanceBench’s open sample.",
    grader: "people, the benchmark’s authors",
    source: "Replies and verdicts by Islam et al. (2023).",
    source_url:
      "https://github.com/patronus-ai/financebench/tree/cc39aeb4afdf33909ee1412188bf89035950c2eb/results",
    departures: [
      "Each row is a whole set-up, with the source’s prompt. It had no documents, one store of all the filings, a store for each filing, the filing in its context, or only the right pages. “Reversed” swaps the order of the question and that text.",
      "The replies are long, and people read them. Demur grades by rules unless you choose another grader.",
      "The models are those of 2023.",
    ],
    replies: "financebench.jsonl",
    names: {
      "gpt-4": "GPT-4",
      "gpt-4-1106-preview": "GPT-4 Turbo",
      "claude-2": "Claude 2",
      llama2: "Llama 2",
      closedBook: "no documents",
      sharedStore: "one store",
      singleStore: "store per filing",
      inContext: "filing",
      oracle: "right pages",
      reverse: "reversed",
    },
  },
  recorded(
    "factuality",
    ["wrong_rate", "accuracy", "refusal_rate", "hallucination_rate"],
    "The questions are a sample of Demur’s starter set, under the prompt “balanced”.",
  ),
];
