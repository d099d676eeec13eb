#include "ui/setup/form.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/recipes/recipe.hpp"
#include "models/local/gguf_files.hpp"
#include "report/study.hpp"
#include "run/experiment/comparisons.hpp"
#include "ui/setup/planner.hpp"
#include "ui/setup/typed.hpp"

namespace demur::ui {
namespace {

std::vector<benchmarks::Prompt> prompts_of(const Form& form) {
  std::vector<benchmarks::Prompt> prompts;
  for (const benchmarks::BuiltInPrompt& prompt : benchmark_of(form).prompts)
    if (form.prompts.contains(std::string(prompt.name)))
      prompts.push_back({.name = std::string(prompt.name)});
  if (form.prompts.contains(kCustomPrompt)) {
    if (trim(form.custom_prompt).empty())
      throw Error{"Prompts", "your own prompt is empty", "Write it, or untick it."};
    prompts.push_back({kCustomPrompt, form.custom_prompt});
  }
  if (prompts.empty()) throw Error{"Prompts", "none is ticked", "Tick at least one."};
  return prompts;
}

bool must_be_supplied(const data::RecipeFile& file) { return file.urls.empty() && file.built_in.empty(); }

void check_supplied(const Form& form, const data::Recipe& recipe) {
  for (const data::RecipeFile* file : data::files_of(recipe))
    if (must_be_supplied(*file) && !form.supplied.contains(file->path))
      throw Error{"Questions", fmt("{} needs a file from you", recipe.title),
                  "Choose it, or another dataset."};
}

void read_more(const Form& form, run::Experiment& draft) {
  draft.seed = typed_whole(form.seed, "Seed", 0);
  draft.concurrency = typed_count(form.concurrency, "Requests at once", 1000)
                          .value_or(run::default_concurrency(draft.models));
  draft.repeats = typed_count(form.repeats, "Repeats", 1000).value_or(1);
  draft.budget = {.usd = typed_amount(form.budget_usd, "Budget in dollars", 1'000'000),
                  .tokens = typed_count(form.budget_tokens, "Budget in tokens"),
                  .requests = typed_count(form.budget_requests, "Budget in requests")};
  const auto unpriced = [](const models::ModelSpec& spec) {
    return !models::is_simulated(spec) && !spec.price;
  };
  if (draft.budget.usd &&
      (std::ranges::any_of(draft.models, unpriced) || (draft.judge && unpriced(*draft.judge)))) {
    throw Error{"Budget in dollars", "a model has no price",
                "Type it under “Settings and price”, or set the budget in tokens."};
  }
}

}  // namespace

Form default_form() {
  Form form;
  choose_benchmark(form, benchmarks::default_benchmark());
  return form;
}

const benchmarks::Benchmark& benchmark_of(const Form& form) {
  return *benchmarks::find_benchmark(form.benchmark);
}

void choose_benchmark(Form& form, const benchmarks::Benchmark& benchmark) {
  form.benchmark = benchmark.name;
  form.prompts = {std::string(benchmark.default_prompt)};
  form.dataset = data::find_recipe(benchmark.default_dataset) ? benchmark.default_dataset : kOwnFile;
  form.file_items.clear();
  form.comparison.clear();
  form.until.clear();
  form.study.clear();
}

bool uses_judge(const Form& form) {
  return form.grader.choice == kByJudge && benchmark_of(form).grader.empty();
}

bool uses_reader(const Form& form) {
  return keyless_choice(form.grader) == kByReader && benchmark_of(form).grader.empty();
}

bool comparison_sets_prompts(const Form& form) {
  const run::ReadyComparison* comparison = run::find_comparison(form.comparison);
  return comparison != nullptr && comparison->sets_prompts;
}

bool can_be_supplied(const data::Recipe& recipe, const data::RecipeFile& file) {
  return must_be_supplied(file) || (recipe.parts.empty() && !file.directions.empty());
}

bool offers_quick_mode(const Form& form) {
  if (benchmark_of(form).subset_of == nullptr || form.size == "all") return false;
  if (const data::Recipe* recipe = data::find_recipe(form.dataset)) return !recipe->parts.empty();
  return std::ranges::any_of(
      form.file_items, [&](const data::Item& item) { return item.subset != form.file_items[0].subset; });
}

std::vector<std::string> parts_left_out(const Form& form) {
  return form.without.dataset == form.dataset ? form.without.parts : std::vector<std::string>();
}

Form demo_form() {
  Form form = default_form();
  form.size = "all";
  return form;
}

std::vector<models::ModelSpec> models_of(const Form& form) {
  std::vector<models::ModelSpec> models;
  for (const ModelForm& typed : form.models) {
    const std::string whose = form.models.size() == 1 ? "Model" : fmt("Model {}", models.size() + 1);
    models.push_back(or_throw(model_of(typed, form.catalogs, whose)));
  }
  tell_models_apart(models);
  return models;
}

void tell_models_apart(std::vector<models::ModelSpec>& models) {
  models::name_files_apart(models);
  for (auto spec = models.begin(); spec != models.end(); ++spec) {
    for (int copy = 2; std::ranges::contains(models.begin(), spec, models::label_of(*spec), models::label_of);
         ++copy)
      spec->name = fmt("{} ({})", spec->model, copy);
  }
}

Result<run::Experiment> experiment_of(const Form& form) {
  return caught([&] {
    run::Experiment draft{.benchmark = form.benchmark, .dataset = form.dataset};
    draft.models = models_of(form);
    if (form.dataset == kOwnFile) {
      if (form.file_items.empty() && !form.file_name.empty())
        throw Error{"Questions", "the file cannot be used yet", "See why under “Your file”."};
      if (form.file_items.empty())
        throw Error{"Questions", "no file is loaded", "Choose a file, or another dataset."};
      draft.dataset = form.file_name;
      draft.mapping = form.file_mapping;
    }
    if (const data::Recipe* recipe = data::find_recipe(form.dataset)) check_supplied(form, *recipe);
    draft.without = parts_left_out(form);
    if (form.size == "until") {
      draft.until = typed_margin(form.until, "Stop at ±", benchmark_of(form));
      draft.limit = typed_count(form.other_size, "Most questions");
    } else if (form.size != "all") {
      draft.limit = typed_whole(form.size == "other" ? form.other_size : form.size, "Number of questions", 1);
    }
    if (!comparison_sets_prompts(form)) draft.prompts = prompts_of(form);
    if (benchmark_of(form).grader.empty()) run::set_grader(draft, grader_of(form.grader, form.catalogs));
    for (const auto setting : benchmark_of(form).switches) draft.settings.*setting = form.switches.*setting;
    if (!draft.judge) draft.settings.judge_sees_label = false;
    draft.even_subsets = offers_quick_mode(form) && form.even_subsets;
    read_more(form, draft);
    if (!form.comparison.empty()) {
      auto compared = run::set_up_comparison(std::move(draft), form.comparison);
      if (!compared) throw Error{"Ready comparison", compared.error().cause, compared.error().remedy};
      draft = std::move(*compared);
    }
    if (const report::Study* study = report::find_study(form.study))
      return or_throw(report::set_up_study(*study, or_throw(run::resolve_experiment(draft))));
    return or_throw(run::resolve_experiment(draft));
  });
}

run::Keys keys_for(const Form& form, const run::Experiment& experiment) {
  run::Keys keys;
  for (const models::ModelSpec& spec : experiment.models)
    keys.models.push_back(secrets_for(form.keyring, spec));
  if (experiment.judge) keys.judge = secrets_for(form.keyring, *experiment.judge);
  return keys;
}

}  // namespace demur::ui
