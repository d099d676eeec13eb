#include "run/schedule/cost.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "models/providers.hpp"
#include "run/graders.hpp"
#include "run/schedule/interim_analysis.hpp"

namespace demur::run {
namespace {

constexpr std::size_t kExamplesMeasured = 40;
constexpr std::size_t kUsualQuestionBytes = 100;

// One end of the range.
struct Assumption {
  double bytes_per_token = 0;
  double template_tokens = 0;  // what a chat template adds to a request
  double reply_tokens = 0;
  double reasoning_tokens = 0;  // more, where the model may reason
  double refused_share = 0;
  double judge_requests = 1;
  double doubtful_share = 0;
};
constexpr Assumption kLow{5, 5, 2, 0, 0};

Assumption high_end(const benchmarks::Benchmark& benchmark) {
  return {3, 30, 1.0 * benchmark.long_reply_tokens, 4000, 1, 1.0 * benchmark.most_judge_requests, 1};
}

Assumption middling(const benchmarks::Benchmark& benchmark) {
  return {4, 10, benchmark.long_reply_tokens / 12.0, 400, 0.5, 1, 0.2};
}

void add(Usage& usage, const Tally& tally, const std::optional<models::Price>& price) {
  usage.failed_attempts += tally.failed_attempts;
  if (tally.requests == 0 && tally.input_tokens == 0) return;
  usage.requests += tally.requests;
  usage.input_tokens += tally.input_tokens;
  usage.output_tokens += tally.output_tokens;
  usage.tokens_estimated |= tally.tokens_estimated;
  const double usd = cost_of(tally, price.value_or(models::Price{}));
  const bool is_all_billed =
      tally.billed.tokens_in + tally.billed.tokens_out == tally.input_tokens + tally.output_tokens;
  usage.priced_usd += usd;
  usage.billed_usd += tally.billed.usd;
  if ((price || is_all_billed) && usage.usd) {
    *usage.usd += usd;
  } else {
    usage.usd.reset();
  }
}

double reply_tokens(const models::ModelSpec& spec, const Assumption& assumed) {
  // Today's hosted models may reason without being asked to.
  const models::Provider* provider = models::find_provider(spec.provider);
  const bool is_hosted = provider != nullptr && !provider->key_env.empty();
  const bool reasons = spec.reasoning_effort.empty() ? is_hosted : spec.reasoning_effort != "none";
  const double tokens = assumed.reply_tokens + (reasons ? assumed.reasoning_tokens : 0);
  return spec.max_tokens ? std::min<double>(tokens, *spec.max_tokens) : tokens;
}

Tally tally_of(double requests, double input_tokens_each, double output_tokens_each) {
  return {std::llround(requests), std::llround(requests * input_tokens_each),
          std::llround(requests * output_tokens_each)};
}

double most_asks(const Experiment& experiment, std::size_t dataset_size) {
  return static_cast<double>(std::min(experiment.limit.value_or(dataset_size), dataset_size)) *
         experiment.repeats;
}

double mean_item_bytes(const Experiment& experiment, std::span<const data::Item> examples) {
  if (examples.empty()) return kUsualQuestionBytes;
  const std::size_t count = std::min(examples.size(), kExamplesMeasured);
  double bytes = 0;
  for (std::size_t i = 0; i < count; ++i) {
    bytes += static_cast<double>(size_of(
        benchmark_of(experiment).ask(examples[i * (examples.size() / count)], "", 0, experiment.settings)));
  }
  return bytes / static_cast<double>(count);
}

Usage usage_assuming(const Assumption& assumed, const Experiment& experiment, double asks,
                     double item_bytes) {
  const auto input_tokens = [&](std::size_t more_bytes) {
    return assumed.template_tokens + (item_bytes + static_cast<double>(more_bytes)) / assumed.bytes_per_token;
  };
  Usage usage{.usd = 0.0};
  const auto judge =
      experiment.judge ? model_as_asked(experiment, experiment.models.size()) : models::ModelSpec();
  const auto add_pass = [&](const models::ModelSpec& spec, const std::string& system, double requests) {
    const double reply = reply_tokens(spec, assumed);
    if (!models::is_simulated(spec))
      add(usage, tally_of(requests, input_tokens(system.size()), reply), spec.price);
    if (!experiment.judge) return;
    const std::string& own_prompt = experiment.settings.judge_prompt.text;
    const double judged =
        input_tokens(own_prompt.empty() ? size_of(grade::judge_chat({}, "", false)) : own_prompt.size()) +
        std::min(reply, assumed.reply_tokens);
    const double share = experiment.settings.judge_only_doubtful ? assumed.doubtful_share : 1;
    add(usage, tally_of(requests * share * assumed.judge_requests, judged, reply_tokens(judge, assumed)),
        judge.price);
  };
  for (std::size_t lane = 0; lane < experiment.models.size(); ++lane) {
    const models::ModelSpec spec = model_as_asked(experiment, lane);
    for (const benchmarks::Prompt& prompt : experiment.prompts) add_pass(spec, prompt.system, asks);
    if (!benchmark_of(experiment).forced_prompt.empty())
      add_pass(spec, experiment.forced_prompt, asks * assumed.refused_share);
  }
  return usage;
}

// The replies of which the judge has said nothing yet. Whether a guess will be needed is known only once the
// first reply is graded, so `all_guesses` counts every one that the run holds.
std::vector<Call> unjudged_among(const Run& run, const Grader& grader, std::span<const Call> replies,
                                 bool all_guesses) {
  const auto judge = find_judge(run, grader);
  std::unordered_set<Call, CallHash> calls;
  for (const Call& call : ungraded_by(run, grader, replies)) {
    calls.insert(call);
    if (all_guesses && run.exchanges.contains(guess_of(call))) calls.insert(guess_of(call));
  }
  std::erase_if(calls, [&](const Call& call) {
    if (!judge) return false;
    const auto said = run.judges[*judge].replies.find(call);
    return said != run.judges[*judge].replies.end() && said->second.back().status != ReplyStatus::failed;
  });
  return {calls.begin(), calls.end()};
}

Usage grading_assuming(const Assumption& assumed, const Run& run, const Grader& grader,
                       std::span<const Call> calls) {
  const std::string& own_prompt = grader.judge_prompt.text;
  const std::size_t prompt_bytes =
      own_prompt.empty() ? size_of(grade::judge_chat({}, "", false)) : own_prompt.size();
  const auto doubting = find_grader(run, {.by_reader = grader.by_reader, .rules = grader.rules});
  const bool doubts_are_in_use = !run.experiment.judge && !run.experiment.settings.by_labels &&
                                 run.experiment.settings.by_reader == grader.by_reader;
  double requests = 0;
  double bytes = 0;
  for (const Call& call : calls) {
    const grade::Grade* first = doubts_are_in_use ? grade_for(run, Role::in_use, call)
                                : doubting        ? kept_grade(run.graders[*doubting], call)
                                                  : nullptr;
    const double share = !grader.only_doubtful ? 1
                         : first == nullptr    ? assumed.doubtful_share
                                               : static_cast<double>(!first->doubt.empty());
    const data::Item& item = run.items[call.item];
    std::size_t size =
        prompt_bytes + item.question.size() + item.context.size() + run.exchanges.at(call).reply.text.size();
    for (const std::string& answer : item.answers) size += answer.size();
    requests += share;
    bytes += share * static_cast<double>(size);
  }
  Usage usage{.usd = 0.0};
  if (requests == 0) return usage;
  add(usage,
      tally_of(requests * assumed.judge_requests,
               assumed.template_tokens + bytes / requests / assumed.bytes_per_token,
               reply_tokens(*grader.judge, assumed)),
      grader.judge->price);
  return usage;
}

std::string dollars(double usd) { return usd > 0 && usd < 0.01 ? fmt("${:.4f}", usd) : fmt("${:.2f}", usd); }

std::string span_of(const std::string& low, const std::string& high) {
  return low == high ? low : fmt("{} to {}", low, high);
}

}  // namespace

std::int64_t rough_tokens(std::size_t bytes) { return static_cast<std::int64_t>(bytes + 3) / 4; }

double cost_of(const Tally& tally, const models::Price& price) {
  return tally.billed.usd +
         (price.input * static_cast<double>(tally.input_tokens - tally.billed.tokens_in) +
          price.output * static_cast<double>(tally.output_tokens - tally.billed.tokens_out)) /
             1e6;
}

UsageRange estimate_usage(const Experiment& experiment, std::size_t dataset_size,
                          std::span<const data::Item> examples) {
  const double asks = most_asks(experiment, dataset_size);
  const double fewest = experiment.until
                            ? std::min(asks, static_cast<double>(kFirstInterimAnalysis) * experiment.repeats)
                            : asks;
  const double item_bytes = mean_item_bytes(experiment, examples);
  return {usage_assuming(kLow, experiment, fewest, item_bytes),
          usage_assuming(high_end(benchmark_of(experiment)), experiment, asks, item_bytes)};
}

std::vector<double> tokens_to_compute(Experiment experiment, std::size_t dataset_size,
                                      std::span<const data::Item> examples) {
  for (benchmarks::Prompt& prompt : experiment.prompts) prompt.system.clear();
  experiment.forced_prompt.clear();
  const double asks = most_asks(experiment, dataset_size), item_bytes = mean_item_bytes(experiment, examples);
  const auto tokens_of = [&](const Experiment& part) {
    return static_cast<double>(usage_assuming(middling(benchmark_of(part)), part, asks, item_bytes).tokens());
  };
  double of_judge = tokens_of(experiment);
  const bool has_judge = std::exchange(experiment.judge, std::nullopt).has_value();
  std::vector<double> tokens;
  for (const models::ModelSpec& spec : std::exchange(experiment.models, {})) {
    experiment.models = {spec};
    tokens.push_back(tokens_of(experiment));
    of_judge -= tokens.back();
  }
  if (has_judge) tokens.push_back(of_judge);
  return tokens;
}

UsageRange estimate_grading(const Run& run, const Grader& grader, std::span<const Call> replies) {
  if (!grader.judge) return {{.usd = 0.0}, {.usd = 0.0}};
  return {grading_assuming(kLow, run, grader, unjudged_among(run, grader, replies, false)),
          grading_assuming(high_end(benchmark_of(run.experiment)), run, grader,
                           unjudged_among(run, grader, replies, true))};
}

std::vector<Spending> spendings_of(const Run& run) {
  std::vector<Spending> spendings = run.dropped;
  for (std::size_t lane = 0; lane < std::min(run.tallies.size(), lane_count(run.experiment)); ++lane)
    spendings.push_back({run.tallies[lane], model_of_lane(run.experiment, lane).price});
  for (const auto& [judge, price, tally] : run.other_uses)
    spendings.push_back({tally, price ? price : run.judges[judge].as_asked.judge->price});
  return spendings;
}

Usage usage_of(const Run& run) {
  Usage usage{.usd = 0.0};
  for (const auto& [tally, price] : spendings_of(run)) add(usage, tally, price);
  if (usage.requests == 0 && unpriced_model(run.experiment) != nullptr) usage.usd.reset();
  return usage;
}

std::string describe(const UsageRange& range) {
  const auto& [low, high] = range;
  const std::string text =
      fmt("{} requests, {} tokens", span_of(with_commas(low.requests), with_commas(high.requests)),
          span_of(with_commas(low.tokens()), with_commas(high.tokens())));
  return low.usd && high.usd ? fmt("{}, {}", text, span_of(dollars(*low.usd), dollars(*high.usd))) : text;
}

std::string describe(const Usage& usage) {
  const std::string_view about = usage.tokens_estimated ? "about " : "";
  const std::string text =
      fmt("{}{}, {}{}", counted(usage.requests, "request"),
          usage.failed_attempts > 0 ? " and " + counted(usage.failed_attempts, "failed attempt") : "", about,
          counted(usage.tokens(), "token"));
  if (usage.usd > 0 && usage.billed_usd == *usage.usd)
    return fmt("{}, {} as billed", text, dollars(*usage.usd));
  if (usage.usd) return fmt("{}, {}{}", text, about, dollars(*usage.usd));
  return usage.priced_usd > 0 ? fmt("{}, {} for those with a price", text, dollars(usage.priced_usd)) : text;
}

}  // namespace demur::run
