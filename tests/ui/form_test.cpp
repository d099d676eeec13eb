#include "ui/setup/form.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "benchmarks/abstention/abstention.hpp"
#include "models/url.hpp"
#include "ui/privacy/privacy.hpp"
#include "ui/setup/forecast.hpp"

namespace demur::ui {
namespace {

Form api_form() {
  Form form = default_form();
  form.models = {{.base_url = " http://127.0.0.1:9/v1/ ", .model = "m"}};
  form.keyring["http://127.0.0.1:9"].typed = " sk-mine\n";
  return form;
}

TEST(Form, ReadsSizesAsPeopleTypeThem) {
  Form form = default_form();
  form.size = "other";
  form.other_size = " 1,200 ";
  EXPECT_EQ(experiment_of(form).value().limit, 1200U);
  for (const char* typed : {"", "0", "-3", "1.5", "1,5", "many", "1e99"}) {
    form.other_size = typed;
    const auto experiment = experiment_of(form);
    ASSERT_FALSE(experiment) << typed;
    EXPECT_EQ(experiment.error().place, "Number of questions");
  }
  form.size = "all";
  EXPECT_FALSE(experiment_of(form).value().limit);
}

TEST(Form, ErrorsNameTheControl) {
  Form form = api_form();
  form.grader.choice = kByJudge;
  EXPECT_EQ(experiment_of(form).error().place, "Judge");
  form.prompts = {kCustomPrompt};
  EXPECT_EQ(experiment_of(form).error().place, "Prompts");
  form.models[0].temperature = "warm";
  EXPECT_EQ(experiment_of(form).error().place, "Model, temperature");
  form.models.insert(form.models.begin(), {.simulated = true});
  EXPECT_EQ(experiment_of(form).error().place, "Model 2, temperature");
}

TEST(Form, AKeyGoesOnlyToItsOrigin) {
  const Form form = api_form();
  run::Experiment experiment = experiment_of(form).value();
  experiment.models.push_back(experiment.models[0]);
  experiment.models[1].base_url = "http://127.0.0.1:10/v1";
  experiment.judge = experiment.models[1];
  const run::Keys keys = keys_for(form, experiment);
  EXPECT_EQ(keys.models, (std::vector<models::Secrets>{"sk-mine", ""}));
  EXPECT_EQ(keys.judge, "");
}

TEST(Form, AddressesThatLookAlikeGetNoKey) {
  const Keyring keyring = {{"https://api.example", {"sk-mine"}}};
  EXPECT_EQ(key_for(keyring, "HTTPS://API.example:443/v2"), "sk-mine");
  for (const char* url : {"http://api.example", "https://api.example:8443", "https://api.example.test",
                          "https://api.example@other.test", "https://other.test/api.example", ""})
    EXPECT_EQ(key_for(keyring, url), "") << url;
}

TEST(Form, OnlyTickedKeysAreRemembered) {
  const Keyring keyring = {
      {"http://a", {" one ", true}}, {"http://b", {"two", false}}, {"http://c", {"", true}}};
  EXPECT_EQ(keys_to_remember(keyring), (std::map<std::string, std::string>{{"http://a", "one"}}));
}

TEST(Form, TheSameModelTwiceGetsTwoNames) {
  Form form = api_form();
  form.models.push_back(form.models[0]);
  const run::Experiment experiment = experiment_of(form).value();
  EXPECT_EQ(models::label_of(experiment.models[0]), "m");
  EXPECT_EQ(models::label_of(experiment.models[1]), "m (2)");
  EXPECT_EQ(experiment.models[1].model, "m");
}

TEST(Form, AListedPriceFollowsItsModelAndYieldsToATypedOne) {
  Form form = api_form();
  form.catalogs["http://127.0.0.1:9/v1"] = {{"m", models::Price{1, 4}}, {"n", std::nullopt}};
  ModelForm& model = form.models[0];
  const auto price = [&] { return model_of(model, form.catalogs, "Model").value().price; };
  EXPECT_EQ(price(), (models::Price{1, 4}));
  model.model = "n";
  EXPECT_FALSE(price());
  form.budget_usd = "5";
  EXPECT_EQ(experiment_of(form).error().place, "Budget in dollars");
  model.output_price = "3";
  EXPECT_FALSE(model_of(model, form.catalogs, "Model"));
  model.model = "m";
  EXPECT_EQ(price(), (models::Price{1, 3}));
}

TEST(Form, PlannedContactsNameModelsTheJudgeAndDownloads) {
  EXPECT_TRUE(planned_contacts(default_form()).empty());
  Form form = api_form();
  form.grader.choice = kByJudge;
  form.grader.judge.base_url = "http://127.0.0.1:10/v1";
  form.dataset = "simpleqa";
  const std::vector<run::Contact> planned = planned_contacts(form);
  ASSERT_EQ(planned.size(), 5U);
  EXPECT_TRUE(planned[0].with_key);
  EXPECT_EQ(planned[1].origin, "http://127.0.0.1:10");
  EXPECT_FALSE(planned[1].with_key);
  EXPECT_EQ(planned[2].origin, "https://huggingface.co");
}

Form abstention_form() {
  Form form = api_form();
  choose_benchmark(form, benchmarks::kAbstention);
  return form;
}

TEST(Form, OneBenchmarksOptionsNeverReachAnother) {
  Form form = api_form();
  form.grader.choice = kByJudge;
  form.grader.judge = form.models[0];
  form.switches.shuffle_evidence = form.switches.judge_sees_label = true;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks()) {
    choose_benchmark(form, *benchmark);
    form.file_name = "mine.jsonl";
    form.file_items.resize(1);
    const run::Experiment experiment = experiment_of(form).value();
    EXPECT_EQ(experiment.judge.has_value(), benchmark->name != "evidence-flip");
    EXPECT_EQ(experiment.settings.shuffle_evidence, benchmark->name == "evidence-flip");
    EXPECT_EQ(experiment.settings.judge_sees_label, benchmark == &benchmarks::kAbstention);
    EXPECT_EQ(experiment.even_subsets, benchmark == &benchmarks::kAbstention);
  }
}

TEST(Form, AReadyComparisonSetsPromptsOrEfforts) {
  Form form = abstention_form();
  form.comparison = "effort";
  EXPECT_EQ(experiment_of(form).value().models.size(), 2U);
  form.models[0].simulated = true;
  EXPECT_EQ(experiment_of(form).error().place, "Ready comparison");
  form.comparison = "system-prompt";
  form.prompts.clear();
  EXPECT_EQ(experiment_of(form).value().prompts.size(), 2U);
}

TEST(Form, PlannedContactsCoverEveryPartOnce) {
  const Form form = abstention_form();
  std::set<std::string> origins = {"http://127.0.0.1:9"};
  for (const std::string& part : data::find_recipe("abstention")->parts)
    for (const data::RecipeFile& file : data::find_recipe(part)->files)
      for (const std::string& url : file.urls) origins.insert(models::origin_of(url).value());
  std::vector<std::string> planned;
  for (const run::Contact& contact : planned_contacts(form)) planned.push_back(contact.origin);
  std::ranges::sort(planned);
  EXPECT_GT(origins.size(), 1U);
  EXPECT_EQ(planned, std::vector(origins.begin(), origins.end()));
}

TEST(Form, AnUnknownSizeIsNeverForecastAsNothing) {
  Form form = abstention_form();
  form.size = "100";
  EXPECT_TRUE(forecast_of(form).finding.starts_with("100 requests"));
  for (const data::Recipe& recipe : data::all_recipes()) {
    if (recipe.benchmark != form.benchmark) continue;
    form.dataset = recipe.name;
    form.size = "all";
    for (const data::RecipeFile* file : data::files_of(recipe)) form.supplied[file->path] = {};
    EXPECT_EQ(forecast_of(form).finding == "No estimate", count_of(recipe) == 0) << recipe.name;
  }
}

}  // namespace
}  // namespace demur::ui
