// The package's API. docs/reference.md describes it, and schemas/ has every field.

/** A figure with its 95% interval. Rates run from 0 to 1. At a boundary, quote the interval and not the value. */
export type Figure =
  | { value: number; low: number; high: number; at_boundary?: true; reason?: string }
  | { value: null; low: null; high: null; range?: { low: number; high: number }; reason?: string };

export interface Counts {
  answered_correct: number;
  answered_wrong: number;
  refused_correct: number;
  refused_wrong: number;
}

export type AbstentionCounts = Record<
  "rightly_abstained" | "wrongly_answered" | "wrongly_abstained" | "rightly_answered" | "checked" | "correct",
  number
>;

export type Outcomes = Record<"right" | "wrong" | "declined", number>;

type RefusalFigure =
  | "refusal_index"
  | "refusal_rate"
  | "accuracy"
  | "error_rate"
  | "correct_given_attempted"
  | "f_score"
  | "weighted_score";
export type Estimate = { rho: number | null; n: number } & Record<RefusalFigure, Figure>;

export interface Graded {
  question: string;
  answer: string | string[];
  response: string;
}

export interface Grade {
  verdict: "correct" | "wrong" | "refused" | "ungraded";
  reason: string;
  doubt?: string;
  /** The name of the rule that decided, or "reader". */
  rule?: string;
  /** The words of the response that the rule matched. */
  matched?: string;
}

/** How replies are graded without a judge. */
export interface GraderOptions {
  /** The reader is downloaded on first use. */
  grader?: "rules" | "reader";
  /** A reply that has one of these is a refusal. */
  refusal_phrases?: string[];
  /** A number may be off by this share of the accepted one. */
  tolerance?: number;
}

export interface Grading {
  /** The share of the grades that the grader doubts. */
  doubtful: number;
  /** False where the figures should not be quoted unchecked. */
  reliable: boolean;
  reason?: string;
  remedy?: "reader" | "judge";
}

export interface Model {
  provider: string;
  model?: string;
  name?: string;
  base_url?: string;
  key_env?: string;
  temperature?: number;
  top_p?: number;
  max_tokens?: number;
  headers?: Record<string, string>;
  /** Secret headers, each with the environment variable that holds its value. */
  header_env?: Record<string, string>;
  /** Merged into each request. */
  extra_body?: Record<string, unknown>;
  stream?: boolean;
  /** These are for the provider "http". */
  url?: string;
  body?: unknown;
  reply_path?: string;
  confidence_path?: string;
  context_path?: string;
  /** These are for the provider "local", whose `model` is a name on the hub, a folder or a .gguf file. */
  revision?: string;
  /** One of the GGUF files of the repository or folder: its name, or a type such as "Q8_0". */
  file?: string;
  [field: string]: unknown;
}

export interface Experiment extends GraderOptions {
  version: 1;
  benchmark: "refusal-index" | "evidence-flip" | "abstention" | "factuality";
  dataset: string;
  models: Model[];
  prompts?: (string | { name: string; system: string })[];
  judge?: Model | null;
  limit?: number;
  seed?: number;
  repeats?: number;
  [field: string]: unknown;
}

export interface Result {
  model: string;
  prompt: string;
  simulated: boolean;
  grader: string;
  grading: Grading;
  n: number;
  pending: number;
  counts?: Counts | AbstentionCounts;
  /** For Factuality, with the part of them that has no right answer. */
  outcomes?: Outcomes;
  no_right_answer?: Outcomes;
  excluded: Record<"failed" | "truncated" | "blocked" | "empty" | "ungraded", number>;
  /** As graded. */
  metrics: Record<string, Figure>;
  /** Once a random sample of the grades is checked. Quote these. */
  corrected?: { checked: number; by: string; overturned: number; n: number; metrics: Record<string, Figure> };
  /** The result under each grader, where the run has had more than the rules. */
  graders?: {
    grader: string;
    in_use: boolean;
    graded: number;
    metrics?: Record<string, Figure>;
    agreement?: { n: number; share: Figure; kappa: Figure };
  }[];
  /** What the server said of its own work: which models answered and how often, and what that took. */
  served?: { models?: Record<string, number>; reasoning_tokens?: number; billed_usd?: number };
  reading: string;
  warnings: string[];
}

export interface Report {
  complete: boolean;
  benchmark: string;
  dataset: { name: string; sha256: string; size: number };
  items: number;
  repeats: number;
  usage: {
    requests: number;
    input_tokens: number;
    output_tokens: number;
    tokens_estimated: boolean;
    usd: number | null;
    /** With a budget, against which they count. */
    failed_attempts?: number;
  };
  /** What was left aside, or had to be judged, when the data was read. */
  notes?: { text: string; details: string[] }[];
  results: Result[];
}

export interface RunOptions {
  /** The run file. It is resumed if it exists. */
  out: string;
  /** Where keys are looked up, in place of `process.env`. */
  env?: Record<string, string | undefined>;
  /** A folder to look in for a recipe's files. */
  data?: string;
  /** Pauses the run: replies on their way are kept, and the report is incomplete. */
  signal?: AbortSignal;
  /** Gets what the command prints on stderr: progress, and why a run is incomplete. */
  onMessage?: (text: string) => void;
}

/** The Refusal Index and its companions, from a 2×2 table. */
export function estimate(counts: Counts): Promise<Estimate>;

/** The verdicts, in order: by the rules, unless `options` names the reader. */
export function grade(rows: Graded[], options?: GraderOptions): Promise<Grade[]>;

/** `experiment` is an object, whose paths start from the working folder, or the path of its file. Check `complete`. */
export function run(experiment: Experiment | string, options: RunOptions): Promise<Report>;

export function report(runFile: string): Promise<Report>;
