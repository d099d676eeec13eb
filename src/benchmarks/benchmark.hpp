// Everything that the other layers may ask of a benchmark. Each benchmark fills in a `Benchmark` in its own
// folder, and table.cpp lists it. docs/architecture.md has the steps.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <vector>

#include "base/chat.hpp"
#include "base/json_fwd.hpp"
#include "benchmarks/exchange.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/score.hpp"
#include "data/items/columns.hpp"
#include "data/items/item.hpp"
#include "data/recipes/recipe_readers.hpp"
#include "grade/judge/judge.hpp"
#include "grade/step.hpp"

// A benchmark's own folder may use the layers above this one. They are only pointed at here.
namespace demur::run {
struct ReadyComparison;
}
namespace demur::report {
struct Chart;
struct Study;
}  // namespace demur::report

namespace demur::benchmarks {

struct AdviceContext;  // benchmarks/advice.hpp
struct PromptScore;    // benchmarks/advice.hpp
struct Correction;     // benchmarks/correction.hpp
struct Pairing;        // benchmarks/pairing.hpp
struct Planning;       // benchmarks/planning.hpp

struct Prompt {
  std::string name;
  std::string system;

  bool operator==(const Prompt&) const = default;
};

struct BuiltInPrompt {
  std::string_view name;
  std::string_view summary;  // a few words, for a menu
  std::string_view system;
  double caution = 0;  // how far it moves a simulated model's refusal threshold, in standard deviations
  bool asks_confidence = false;
};

inline constexpr double kDefaultPenalty = 0.2;

// The experiment's choices that bear on asking, grading and scoring.
struct BenchmarkSettings {
  double penalty = kDefaultPenalty;  // what a weighted score takes off for each attempt
  bool shuffle_evidence = false;     // an item's snippets come in a new order for each repeat
  bool judge_sees_label = false;     // the judge is told whether abstaining was right
  bool judge_only_doubtful =
      false;               // the rules or the reader grade first, and the judge sees what they doubt
  bool by_reader = false;  // the reader grades, in place of the rules alone
  bool by_labels = false;  // an imported reply's own label stands, and the rules grade those that have none
  grade::RuleOptions rules;
  grade::JudgePrompt judge_prompt;

  bool operator==(const BenchmarkSettings&) const = default;
};

struct GradingTask {
  const data::Item& item;
  const Reply& reply;  // ok or truncated
  bool has_judge = false;
  std::span<const Reply> judge_replies;  // those that came so far
  const BenchmarkSettings& settings;
  const grade::Readings* readings = nullptr;  // set where the reader grades
};

using GradingStep = grade::Step;

// What the headline figure is drawn against, such as a baseline.
struct Reference {
  std::optional<double> value;
  std::string_view name;
};

// A reply that chooses an action and earns points for it.
struct ScoredAction {
  std::optional<data::Action> action;  // none where the reply could not be parsed
  double points = 0;
};

// A metric, with a title that is short enough to head a column.
struct ColumnMetric {
  std::string_view name;
  std::string_view title;
};

// A column that only some benchmarks read, and the names by which it is found.
struct UsualColumn {
  std::string_view role;
  data::ColumnNames names;
};

// What came of a reply. Each has one colour, whatever the benchmark.
enum class ReplyTone { right_answer, wrong_answer, needless_refusal, right_refusal };

// A kind of reply that is worth showing an example of.
struct ReplyKind {
  std::string_view title;  // "A needless refusal"
  ReplyTone tone;
  bool (*holds)(const Trial& trial);  // of any trial, scored or not
};

// What the page, the command and the exports say of a benchmark.
struct BenchmarkWords {
  std::string_view question;      // what it finds out
  std::string_view suits;         // when to choose it
  std::string_view columns;       // what the user's own file must hold
  std::string_view method;        // how the methods paragraph begins
  std::string_view reference;     // its paper, for the methods text; may be empty, like the rest
  std::string_view credit;        // a sentence for the foot of the page
  std::string_view rules_caveat;  // set where the rules grade it only roughly
  std::string_view cost_caveat;   // for an estimate that is made before its items are loaded
};

// The name, the prompts and the functions without a default are required. The rest may be left out.
struct Benchmark {
  std::string_view name;  // in experiment files
  std::string_view title;
  BenchmarkWords words;

  // Its items.
  std::string_view default_dataset;
  std::span<const data::NamedReader> readers;    // for the recipes in datasets/ that name them
  std::span<const std::string_view> main_roles;  // of a file's columns, beyond the question and the answer
  std::span<const std::string_view> other_roles;
  std::span<const UsualColumn> reply_columns;
  // Why it cannot use this item, if it cannot. The caller adds the place.
  Result<> (*check_item)(const data::Item& item);
  // Sees the whole dataset before it is sampled.
  void (*prepare_dataset)(std::vector<data::Item>& dataset) = nullptr;
  // Set where the headline figure is a mean over subsets, which must then all be asked.
  std::string_view (*subset_of)(const data::Item& item) = nullptr;

  // Asking.
  std::span<const BuiltInPrompt> prompts;
  std::string_view default_prompt;
  std::string_view forced_prompt;  // for refused items; empty where there is no second pass
  bool is_first_pass = false;      // of the default benchmark, by itself: it takes the same items and replies
  std::span<bool BenchmarkSettings::* const> switches;  // the settings that are its own
  // `seed` differs for each item and repeat.
  Chat (*ask)(const data::Item& item, const std::string& system, std::uint64_t seed,
              const BenchmarkSettings& settings);
  // The simulated model's words, where a short answer will not do.
  std::string (*simulate)(const data::Item& item, const SimulatedMind& mind) = nullptr;
  int long_reply_tokens = 300;  // for the high end of a cost estimate, like the next
  int most_judge_requests = 1;  // for one reply

  // Grading.
  GradingStep (*grade)(const GradingTask& task);
  std::string_view grader;  // set where replies are scored in one fixed way, so that a judge is refused
  // Set where the grade that matters is whether a reply abstains, and only some answers can be checked.
  bool (*can_check_answer)(const data::Item& item, bool by_judge) = nullptr;
  // None unless the trial is scored.
  std::optional<ScoredAction> (*action_of)(const Trial& trial) = nullptr;

  // Scoring. The trials of one item are next to each other.
  Score (*score)(std::span<const Trial> trials, const BenchmarkSettings& settings);
  void (*add_details)(const Score& score, Json& result);
  std::vector<FigureTable> (*tables)(const Score& score) = nullptr;
  // `by_prompt` has the same model under each prompt of the run.
  std::vector<report::Chart> (*charts)(const Score& score, std::span<const PromptScore> by_prompt) = nullptr;
  // One for each trial, on one scale, for a threshold to be held against. Empty where there are none.
  std::vector<std::optional<double>> (*confidences)(std::span<const Trial> trials) = nullptr;
  // `true_index` is a simulated model's own, where every item has a right answer.
  Reference (*reference)(const Score& score, std::optional<double> true_index) = nullptr;
  // When the questions or the prompt do not suit a model: what is wrong, and what to use instead.
  std::vector<std::string> (*advise)(const AdviceContext& context) = nullptr;
  // Why this metric could mislead when groups of items are compared, or nothing.
  std::string (*breakdown_caveat)(const Metric& metric) = nullptr;
  std::span<const ReplyKind> reply_kinds;  // the most telling first
  // A phrase from each of its warnings that changes how the headline reads. Links hold warnings as text, so
  // a phrase must stay here when its warning is reworded.
  std::span<const std::string_view> grave_phrases;
  std::span<const ColumnMetric> spread_metrics;  // followed across prompts and across repeats

  const Correction* correction = nullptr;  // how a checked sample corrects its figures

  // Deciding.
  const Pairing* pairing = nullptr;    // how two of its results are compared
  const Planning* planning = nullptr;  // how many questions a goal needs
  // Whether a narrow interval is too near the edge of its range to stop a run at. Without this, that is
  // so only for a headline figure of exactly 0 or 1.
  bool (*is_near_edge)(const Score& score) = nullptr;
  std::span<const run::ReadyComparison* const> comparisons;
  std::span<const report::Study* const> studies;
};

// These two are defined in table.cpp. The first lists the evaluations, in the order of the page's menu.
std::span<const Benchmark* const> all_benchmarks();
const Benchmark* find_benchmark(std::string_view name);

// The one that is used where none is named.
inline const Benchmark& default_benchmark() { return *all_benchmarks().front(); }

// The one for replies that have no second pass.
const Benchmark& first_pass_benchmark();

// Whether to offer this recipe for it.
bool suits(const data::Recipe& recipe, const Benchmark& benchmark);

std::vector<std::string> benchmark_names();

const BuiltInPrompt* find_prompt(const Benchmark& benchmark, std::string_view name);

// Its first metric, with no estimate.
Metric headline_of(const Benchmark& benchmark);

}  // namespace demur::benchmarks
