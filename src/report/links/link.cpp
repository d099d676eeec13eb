#include "report/links/link.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "data/recipes/dataset_label.hpp"
#include "report/links/address.hpp"
#include "report/public_name.hpp"
#include "run/import/imported_replies.hpp"
#include "run/operations/item_choice.hpp"
#include "run/operations/operations.hpp"

namespace demur::report {
namespace {

constexpr std::size_t kFingerprintDigits = 12;
constexpr std::size_t kMostModels = 50;
constexpr double kTimeoutOfFirstLinks = 120;  // they name none

// A key's variable would let a link point `demur run` at any secret, and a price would let it misstate the
// cost.
void keep_to_replies(models::ModelSpec& spec) {
  spec.model = public_name(spec);
  spec.key_env.clear();
  for (auto& [name, variable] : spec.header_env) variable.clear();
  spec.price.reset();
  spec.revision.clear();
  spec.imported = false;
  spec.device = models::ModelSpec().device;
}

run::Experiment kept_to_replies(run::Experiment experiment) {
  std::erase_if(experiment.models, models::is_import_only);
  if (experiment.models.empty())
    experiment.models = {{.provider = std::string(models::kSimulatedProvider),
                          .model = std::string(models::kSimulatedProvider)}};
  std::erase_if(experiment.prompts,
                [](const benchmarks::Prompt& prompt) { return prompt.system == run::kUnknownSystem; });
  std::ranges::for_each(experiment.models, keep_to_replies);
  if (experiment.judge) keep_to_replies(*experiment.judge);
  experiment.dataset = data::dataset_label(experiment.dataset);
  experiment.settings.by_labels = false;
  experiment.budget = {};
  experiment.fingerprint.clear();  // the link has its own
  experiment.concurrency = run::default_concurrency(experiment.models);
  experiment.timeout_s = run::Experiment().timeout_s;
  return or_throw(run::resolve_experiment(experiment));
}

bool is_built_in(const benchmarks::Benchmark& benchmark, const benchmarks::Prompt& prompt) {
  const benchmarks::BuiltInPrompt* built_in = benchmarks::find_prompt(benchmark, prompt.name);
  return built_in != nullptr && built_in->system == prompt.system;
}

Link link_naming(const run::Experiment& experiment, const std::string& sha256) {
  return {kept_to_replies(experiment), sha256.substr(0, kFingerprintDigits)};
}

Link link_holding(run::Experiment experiment, std::vector<data::Item> items) {
  experiment.limit.reset();
  experiment.mapping = {};
  experiment.keep_order = true;
  return {.experiment = kept_to_replies(std::move(experiment)), .items = std::move(items)};
}

// Without what reading it back fills in.
Json shortest_json(const run::Experiment& experiment) {
  const benchmarks::Benchmark& benchmark = benchmark_of(experiment);
  Json object = run::experiment_to_json(experiment);
  for (std::size_t at = 0; at < experiment.prompts.size(); ++at)
    if (is_built_in(benchmark, experiment.prompts[at])) object["prompts"][at] = experiment.prompts[at].name;
  if (experiment.forced_prompt == benchmark.forced_prompt) object.erase("forced_prompt");
  if (experiment.repeats == 1) object.erase("repeats");
  if (experiment.settings.penalty == benchmarks::kDefaultPenalty) object.erase("penalty");
  object.erase("concurrency");
  if (experiment.timeout_s == kTimeoutOfFirstLinks) object.erase("timeout_s");
  for (Json& model : object["models"]) model.erase("key_env");
  if (experiment.judge)
    object["judge"].erase("key_env");
  else
    object.erase("judge");
  return object;
}

Link read_link(std::string_view text) {
  const Json object = parse_json(text).value_or(Json());
  const Json& experiment = member(object, "experiment");
  if (!experiment.is_object()) throw damaged_link();
  if (member(experiment, "models").size() > kMostModels || member(experiment, "prompts").size() > kMostModels)
    throw oversized_link();
  Link link{kept_to_replies(or_throw(run::read_experiment(experiment, "This link"))),
            text_of(member(object, "fingerprint"))};
  if (member(experiment, "timeout_s").is_null()) link.experiment.timeout_s = kTimeoutOfFirstLinks;
  if (benchmark_of(link.experiment).pairing == nullptr) throw damaged_link();
  std::set<std::string> ids;
  for (const Json& item : member(object, "items")) {
    link.items.push_back(
        or_throw(data::item_from_json(item, fmt("This link, question {}", link.items.size() + 1))));
    if (!ids.insert(link.items.back().id).second) throw damaged_link();
  }
  if (!link.items.empty() && is_public(link.experiment))
    throw damaged_link();  // they would pass for that dataset
  if (!link.items.empty()) {
    or_throw(run::check_items(link.experiment, link.items));
    link.experiment.keep_order = true;
  }
  if (const Json& figures = member(object, "figures"); !figures.is_null())
    link.summary = summary_from_json(figures, link.experiment);
  return link;
}

std::string describe_model(const models::ModelSpec& spec) {
  if (models::is_simulated(spec)) return spec.name.empty() ? "a simulated model" : spec.name + " (simulated)";
  const std::string name = spec.name.empty() ? spec.model : fmt("{} ({})", spec.name, spec.model);
  if (!models::is_local(spec)) return fmt("{} at {}", name, spec.base_url);
  return fmt("{}{} on the device", name, spec.file.empty() ? "" : fmt(", file {},", spec.file));
}

}  // namespace

Link link_to(const run::Experiment& experiment, const std::vector<data::Item>& dataset, bool with_questions) {
  if (dataset.empty()) return link_naming(experiment, experiment.fingerprint);
  if (!with_questions || is_public(experiment)) return link_naming(experiment, run::fingerprint_of(dataset));
  return link_holding(experiment, run::choose_items(experiment, dataset).items);
}

Link link_to(const run::Run& run, bool with_questions, std::optional<Summary> summary) {
  const bool holds_them = with_questions && !is_public(run.experiment);
  Link link =
      holds_them ? link_holding(run.experiment, run.items) : link_naming(run.experiment, run.dataset.sha256);
  // A result that reached its margin is about the questions behind it. Any other run may need the rest.
  if (holds_them && !(summary && run.reached_margin)) link.items.append_range(run.held_back);
  link.summary = std::move(summary);
  return link;
}

bool needs_file(const Link& link) {
  return link.items.empty() && !is_public(link.experiment) && !data::is_hub_dataset(link.experiment.dataset);
}

std::string doubt_about(const Link& link, std::string_view sha256) {
  if (link.fingerprint.empty())
    return needs_file(link) ? "the link gives no way to check that these are the sender’s questions" : "";
  if (sha256.starts_with(link.fingerprint)) return {};
  return "these are not the questions that the sender had, so the figures could not be compared";
}

bool is_public(const run::Experiment& experiment) { return data::find_recipe(experiment.dataset) != nullptr; }

std::string link_to_text(const Link& link, LinkFormat format) {
  Json object = {{"experiment", shortest_json(link.experiment)}};
  if (!link.items.empty()) object["experiment"].erase("keep_order");  // they imply it
  if (!link.fingerprint.empty()) object["fingerprint"] = link.fingerprint;
  for (const data::Item& item : link.items) object["items"].push_back(data::item_to_json(item));
  if (link.summary) object["figures"] = summary_to_json(*link.summary, format);
  return to_text(object);
}

Result<Link> link_from_text(std::string_view text) {
  return caught([&] { return read_link(text); });
}

std::string describe_questions(const Link& link) {
  const run::Experiment& experiment = link.experiment;
  const data::Recipe* recipe = link.items.empty() ? data::find_recipe(experiment.dataset) : nullptr;
  const auto limit = link.items.empty() ? experiment.limit : link.items.size();
  std::string words =
      fmt("{}{} from {}", experiment.until && limit ? "Up to " : "",
          limit ? counted(static_cast<std::int64_t>(*limit), "question") : "All the questions",
          recipe != nullptr ? recipe->title : shorten(experiment.dataset, 200));
  if (!experiment.without.empty()) words += ", without " + listed(experiment.without);
  if (experiment.repeats > 1) words += fmt(", {} times each", with_commas(experiment.repeats));
  if (experiment.until) words += fmt(", until the margin is ±{}", *experiment.until);
  return fmt("{}, with seed {}", words, experiment.seed);
}

std::vector<std::string> request_extras(const models::ModelSpec& spec) {
  std::vector<std::string> lines;
  lines.reserve(spec.headers.size() + spec.header_env.size() + 2);
  for (const auto& [name, value] : spec.headers) lines.push_back(fmt("{}: {}", name, value));
  for (const auto& [name, variable] : spec.header_env)
    lines.push_back(name + ": (a secret, not in the link)");
  if (!spec.shape.body.empty()) lines.push_back("Body: " + spec.shape.body);
  if (!spec.extra_body.empty()) lines.push_back("Added fields: " + spec.extra_body);
  return lines;
}

std::vector<std::string> contents_of(const Link& link) {
  constexpr std::size_t kResultsThatFit = 4;
  const run::Experiment& experiment = link.experiment;
  const benchmarks::Benchmark& benchmark = benchmark_of(experiment);
  std::vector<std::string> models, prompts, lines;
  models.reserve(experiment.models.size());
  prompts.reserve(experiment.prompts.size());
  for (const models::ModelSpec& spec : experiment.models) models.push_back(describe_model(spec));
  for (const benchmarks::Prompt& prompt : experiment.prompts)
    prompts.push_back(is_built_in(benchmark, prompt) ? prompt.name : prompt.name + ", with its whole text");
  if (link.summary) lines.emplace_back("Each result's name, figures and warnings, but no reply.");
  if (link.summary && link.summary->results.size() > kResultsThatFit)
    lines.back() += " To be short enough for mail, it may leave out the last figures, and then says which.";
  lines.push_back(fmt("The set-up: {}. {}.", benchmark.title, describe_questions(link)));
  if (!link.items.empty())
    lines.emplace_back("Those questions themselves, with their answers and every other column.");
  else if (needs_file(link))
    lines.emplace_back("The name of that file, but no question. To run it, the receiver needs the file.");
  lines.push_back(fmt("Models, with their settings: {}.", join(models, "; ")));
  for (std::size_t lane = 0; lane < run::lane_count(experiment); ++lane) {
    const models::ModelSpec& spec = run::model_of_lane(experiment, lane);
    if (const std::vector<std::string> extras = request_extras(spec); !extras.empty())
      lines.push_back(fmt("Each request to {} carries: {}", models::label_of(spec), join(extras, "; ")));
  }
  lines.push_back(fmt("Prompts: {}.", join(prompts, "; ")));
  if (experiment.forced_prompt != benchmark.forced_prompt)
    lines.emplace_back("The whole text of the forced prompt.");
  if (experiment.judge) lines.push_back(fmt("The judge: {}.", describe_model(*experiment.judge)));
  if (!experiment.settings.judge_prompt.text.empty())
    lines.emplace_back("The whole text of the judge's prompt.");
  if (experiment.settings.by_reader) lines.emplace_back("That the reader grades.");
  if (!experiment.settings.rules.refusal_phrases.empty()) lines.emplace_back("The added refusal phrases.");
  lines.emplace_back("No key.");
  return lines;
}

}  // namespace demur::report
