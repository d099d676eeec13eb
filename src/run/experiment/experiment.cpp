#include "run/experiment/experiment.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/recipes/recipe.hpp"
#include "models/local/gguf_files.hpp"
#include "models/local/local_wire.hpp"
#include "run/experiment/comparisons.hpp"
#include "run/experiment/fields.hpp"
#include "run/experiment/grader.hpp"
#include "run/experiment/mapping_fields.hpp"
#include "run/experiment/model_fields.hpp"

namespace demur::run {
namespace {

constexpr int kLocalConcurrency = 64;
constexpr int kJudgeTokens = 300;
constexpr int kThinkingTokens = 2000;

void check_version(const Json& object, const std::string& file) {
  if (!object.is_object()) return;
  const double version = number_of(member(object, "version"));
  if (version > kExperimentVersion) {
    throw Error{file, fmt("this experiment is version {}, newer than this Demur reads", version),
                "Update Demur."};
  }
}

const benchmarks::Benchmark& read_benchmark(const Fields& fields) {
  const std::string name = fields.required_text("benchmark", benchmarks::default_benchmark().name);
  if (const benchmarks::Benchmark* benchmark = benchmarks::find_benchmark(name)) return *benchmark;
  fields.reject("benchmark", "there is no such benchmark", suggest_name(name, benchmarks::benchmark_names()));
}

std::vector<models::ModelSpec> read_models(const Fields& fields, const std::string& file) {
  if (!fields["models"].is_array() || fields["models"].empty()) {
    fields.reject("models", "this must be a list of one model or more",
                  R"(To try it out, use [{"provider": "simulated"}].)");
  }
  std::vector<models::ModelSpec> models;
  for (const Json& object : fields["models"])
    models.push_back(read_model(object, file, fmt("models[{}]", models.size())));
  models::name_files_apart(models);
  for (auto spec = models.begin(); spec != models.end(); ++spec) {
    if (!std::ranges::contains(models.begin(), spec, models::label_of(*spec), models::label_of)) continue;
    fields.reject(fmt("models[{}]", spec - models.begin()),
                  fmt("two models are called \"{}\"", models::label_of(*spec)),
                  "Give one of them a \"name\" of its own.");
  }
  return models;
}

benchmarks::Prompt built_in_prompt(const benchmarks::Benchmark& benchmark, std::string_view name,
                                   const Fields& fields, const std::string& path) {
  if (const benchmarks::BuiltInPrompt* prompt = benchmarks::find_prompt(benchmark, name))
    return {std::string(name), std::string(prompt->system)};
  std::vector<std::string> names;
  for (const benchmarks::BuiltInPrompt& prompt : benchmark.prompts) names.emplace_back(prompt.name);
  fields.reject(path, fmt("no built-in prompt is called \"{}\"", shorten(name, 60)),
                suggest_name(name, names) + R"( Write your own as {"name": "mine", "system": "..."}.)");
}

std::vector<benchmarks::Prompt> read_prompts(const Fields& fields, const benchmarks::Benchmark& benchmark,
                                             const std::string& file) {
  const Json& list = fields["prompts"];
  if (list.is_null()) return {built_in_prompt(benchmark, benchmark.default_prompt, fields, "prompts")};
  if (!list.is_array() || list.empty()) {
    fields.reject("prompts", "this must be a list of one prompt or more",
                  fmt("Write it like [\"{}\"], or leave it out.", benchmark.default_prompt));
  }
  std::vector<benchmarks::Prompt> prompts;
  for (const Json& entry : list) {
    const std::string path = fmt("prompts[{}]", prompts.size());
    benchmarks::Prompt prompt;
    if (entry.is_string()) {
      prompt = built_in_prompt(benchmark, text_of(entry), fields, path);
    } else {
      const Fields own(entry, file, path, {"name", "system"});
      const std::string name = own.required_text("name", "mine");
      const auto system = own.text("system");
      prompt = system ? benchmarks::Prompt{name, *system} : built_in_prompt(benchmark, name, fields, path);
    }
    if (std::ranges::contains(prompts, prompt.name, &benchmarks::Prompt::name)) {
      fields.reject(path, fmt("two prompts are called \"{}\"", prompt.name), "Rename or remove one.");
    }
    prompts.push_back(std::move(prompt));
  }
  return prompts;
}

Budget read_budget(const Json& object, const std::string& file) {
  if (object.is_null()) return {};
  const Fields fields(object, file, "budget", {"usd", "tokens", "requests"});
  return {fields.number("usd", 0, 1e9), fields.whole_number("tokens", 0, 1'000'000'000'000'000),
          fields.whole_number("requests", 0, 1'000'000'000'000)};
}

std::vector<std::string> read_without(const Fields& fields, const std::string& dataset) {
  std::vector<std::string> names;
  const data::Recipe* recipe = data::find_recipe(dataset);
  for (const Json& entry : fields["without"]) {
    if (recipe == nullptr || recipe->parts.empty())
      fields.reject("without", "this dataset has no parts to leave out", "Remove it.");
    if (!std::ranges::contains(recipe->parts, text_of(entry)))
      fields.reject("without", fmt("the dataset has no part {}", shorten(to_text(entry), 60)),
                    suggest_name(text_of(entry), recipe->parts));
    if (!std::ranges::contains(names, text_of(entry))) names.push_back(text_of(entry));
  }
  if (!names.empty() && names.size() == recipe->parts.size())
    fields.reject("without", "no part is left", "Keep one at least.");
  return names;
}

Experiment read_fields(const Json& object, const std::string& file) {
  check_version(object, file);
  const Fields fields(object, file, "",
                      with_grader_fields({"version",
                                          "benchmark",
                                          "dataset",
                                          "columns",
                                          "sheet",
                                          "skip_unusable_rows",
                                          "limit",
                                          "until",
                                          "seed",
                                          "repeats",
                                          "concurrency",
                                          "models",
                                          "prompts",
                                          "forced_prompt",
                                          "penalty",
                                          "budget",
                                          "timeout_s",
                                          "shuffle_evidence",
                                          "judge_sees_label",
                                          "even_subsets",
                                          "without",
                                          "keep_order",
                                          "fingerprint",
                                          "comparison",
                                          "$schema"}));
  if (number_of(fields["version"]) != kExperimentVersion) {
    fields.reject("version", "this is missing or not a version",
                  fmt("Write \"version\": {}.", kExperimentVersion));
  }
  const benchmarks::Benchmark& benchmark = read_benchmark(fields);
  Experiment experiment{.benchmark = std::string(benchmark.name),
                        .dataset = fields.required_text("dataset", "starter")};
  experiment.mapping = read_mapping(fields, file);
  experiment.without = read_without(fields, experiment.dataset);
  experiment.limit = fields.whole_number("limit", 1, 1'000'000'000);
  experiment.until = fields.number("until", 0.001, 0.5);
  experiment.seed = fields.whole_number("seed", 0, kLargestSeed).value_or(experiment.seed);
  experiment.repeats = fields.whole_number("repeats", 1, 10'000).value_or(experiment.repeats);
  experiment.models = read_models(fields, file);
  experiment.concurrency =
      fields.whole_number("concurrency", 1, 10'000).value_or(default_concurrency(experiment.models));
  experiment.prompts = read_prompts(fields, benchmark, file);
  experiment.forced_prompt = fields.text("forced_prompt").value_or("");
  if (experiment.forced_prompt.empty()) experiment.forced_prompt = benchmark.forced_prompt;
  set_grader(experiment, read_grader(fields, benchmark, file));
  if (experiment.settings.by_labels && std::ranges::none_of(experiment.models, &models::ModelSpec::imported))
    fields.reject("grader", "only imported replies come with labels", R"(Use "rules" or "reader".)");
  experiment.settings.penalty = fields.number("penalty", 0, 1000).value_or(benchmarks::kDefaultPenalty);

  experiment.settings.shuffle_evidence = fields.flag("shuffle_evidence");
  experiment.settings.judge_sees_label = fields.flag("judge_sees_label");

  experiment.even_subsets = fields.flag("even_subsets");
  experiment.keep_order = fields.flag("keep_order");
  experiment.fingerprint = fields.text("fingerprint").value_or("");
  experiment.timeout_s = fields.number("timeout_s", 0.01, 86'400).value_or(experiment.timeout_s);
  experiment.budget = read_budget(fields["budget"], file);
  if (const models::ModelSpec* unpriced = unpriced_model(experiment);
      unpriced != nullptr && experiment.budget.usd) {
    fields.reject("budget", fmt("it is in dollars, but {} has no price", models::label_of(*unpriced)),
                  "Give that model a price, or set the budget in tokens or requests.");
  }
  const auto comparison = fields.text("comparison");
  if (!comparison) return experiment;
  if (const ReadyComparison* ready = find_comparison(*comparison);
      ready != nullptr && ready->sets_prompts && !fields["prompts"].is_null()) {
    fields.reject("prompts", "this comparison chooses the prompts", "Remove \"prompts\" or \"comparison\".");
  }
  auto compared = set_up_comparison(std::move(experiment), *comparison);
  if (!compared) fields.reject("comparison", compared.error().cause, compared.error().remedy);
  return std::move(*compared);
}

}  // namespace

Result<Experiment> read_experiment(const Json& object, const std::string& file) {
  return caught([&] { return read_fields(object, file); });
}

models::ModelSpec read_judge(const Json& object, const std::string& file) {
  models::ModelSpec judge = read_model(object, file, "judge");
  if (judge.imported) throw Error{file, "an imported model cannot judge", "Name a model that can be asked."};
  if (!models::is_simulated(judge)) return judge;
  throw Error{file, "the simulated model cannot judge",
              "Name a real model, or use null for the rule grader."};
}

Json experiment_to_json(const Experiment& experiment) {
  Json object = {
      {"version", kExperimentVersion}, {"benchmark", experiment.benchmark}, {"dataset", experiment.dataset}};
  add_mapping(object, experiment.mapping);
  if (!experiment.without.empty()) object["without"] = experiment.without;
  if (experiment.limit) object["limit"] = *experiment.limit;
  if (experiment.until) object["until"] = *experiment.until;
  object["seed"] = experiment.seed;
  object["repeats"] = experiment.repeats;
  object["concurrency"] = experiment.concurrency;
  for (const models::ModelSpec& spec : experiment.models) object["models"].push_back(model_to_json(spec));
  for (const benchmarks::Prompt& prompt : experiment.prompts) {
    object["prompts"].push_back({{"name", prompt.name}, {"system", prompt.system}});
  }
  if (!experiment.forced_prompt.empty()) object["forced_prompt"] = experiment.forced_prompt;
  add_grader(object, grader_in(experiment));
  object["penalty"] = experiment.settings.penalty;
  if (experiment.settings.shuffle_evidence) object["shuffle_evidence"] = true;
  if (experiment.settings.judge_sees_label) object["judge_sees_label"] = true;

  if (experiment.even_subsets) object["even_subsets"] = true;
  if (experiment.keep_order) object["keep_order"] = true;
  if (!experiment.fingerprint.empty()) object["fingerprint"] = experiment.fingerprint;
  object["timeout_s"] = experiment.timeout_s;
  if (experiment.budget.usd) object["budget"]["usd"] = *experiment.budget.usd;
  if (experiment.budget.tokens) object["budget"]["tokens"] = *experiment.budget.tokens;
  if (experiment.budget.requests) object["budget"]["requests"] = *experiment.budget.requests;
  return object;
}

Result<Experiment> resolve_experiment(const Experiment& draft) {
  Json object = experiment_to_json(draft);
  for (std::size_t i = 0; i < draft.prompts.size(); ++i) {
    if (draft.prompts[i].system.empty()) object["prompts"][i] = draft.prompts[i].name;
  }
  return read_experiment(object, "");
}

const benchmarks::Benchmark& benchmark_of(const Experiment& experiment) {
  return *benchmarks::find_benchmark(experiment.benchmark);
}

std::size_t lane_count(const Experiment& experiment) {
  return experiment.models.size() + (experiment.judge ? 1 : 0);
}

const models::ModelSpec& model_of_lane(const Experiment& experiment, std::size_t lane) {
  return lane < experiment.models.size() ? experiment.models[lane] : *experiment.judge;
}

models::ModelSpec model_as_asked(const Experiment& experiment, std::size_t lane) {
  models::ModelSpec spec = model_of_lane(experiment, lane);
  if (!models::is_local(spec) || spec.max_tokens) return spec;
  const int reply =
      lane < experiment.models.size() ? benchmark_of(experiment).long_reply_tokens : kJudgeTokens;
  spec.max_tokens = reply + (models::wants_thinking(spec) ? kThinkingTokens : 0);
  return spec;
}

bool leaves_prompt_out(const Experiment& experiment, std::size_t model) {
  const benchmarks::Benchmark& benchmark = benchmark_of(experiment);
  return !models::takes_system_prompt(experiment.models[model]) && benchmark.pairing != nullptr &&
         benchmark.grader.empty() && experiment.prompts.size() == 1 &&
         experiment.prompts[0].system == benchmarks::find_prompt(benchmark, benchmark.default_prompt)->system;
}

int default_concurrency(const std::vector<models::ModelSpec>& models) {
  return std::ranges::all_of(models, models::is_local) ? kLocalConcurrency : Experiment().concurrency;
}

const models::ModelSpec* unpriced_model(const Experiment& experiment) {
  for (std::size_t lane = 0; lane < lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = model_of_lane(experiment, lane);
    if (!models::is_simulated(spec) && !models::is_local(spec) && !models::is_import_only(spec) &&
        !spec.price)
      return &spec;
  }
  return nullptr;
}

}  // namespace demur::run
