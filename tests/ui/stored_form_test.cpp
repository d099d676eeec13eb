#include "ui/setup/stored_form.hpp"

#include <gtest/gtest.h>

#include <string>

#include "base/text.hpp"
#include "benchmarks/abstention/abstention.hpp"

namespace demur::ui {
namespace {

Form filled_form() {
  Form form = default_form();
  choose_benchmark(form, benchmarks::kAbstention);
  form.dataset = "starter";
  form.models = {
      {.simulated = true, .traits = {.accuracy = 0.25}},
      {.base_url = "http://127.0.0.1:9/v1",
       .model = "m",
       .temperature = "0.5",
       .request = {
           .headers = "x-team: search", .secret_headers = "x-session", .extra_body = R"({"seed": 7})"}}};
  form.edited = 1;
  form.size = "until";
  form.until = "5";
  form.other_size = "300";
  form.prompts.insert(kCustomPrompt);
  form.custom_prompt = "Réponds.\nBriefly.";
  form.grader = {.choice = kByJudge, .judge = {.base_url = "http://127.0.0.1:8/v1", .model = "j"}};
  form.switches.judge_sees_label = true;
  form.seed = "12";
  form.budget_requests = "900";
  return form;
}

TEST(StoredForm, GivesBackTheSameExperiment) {
  const Form form = filled_form(), back = form_from_stored(form_to_store(form));
  EXPECT_EQ(experiment_of(back).value(), experiment_of(form).value());
  EXPECT_EQ(back.edited, 1U);
  EXPECT_EQ(form_to_store(default_form()), "");
}

TEST(StoredForm, HoldsNoKeyWhereverItWasTyped) {
  Form form = filled_form();
  form.keyring["http://127.0.0.1:9"] = {"sk-SECRET-held", true};
  form.keyring["http://127.0.0.1:9 x-session"].typed = "Bearer SECRET-header";
  form.custom_prompt = "Use SECRET-header";
  form.grader.judge.model = "sk-SECRET-held";
  form.grader.judge.base_url = "https://me:SECRET@example.org/v1";
  form.models[0].base_url = "sk-SECRET";
  ModelForm& model = form.models[1];
  model.base_url = "https://example.org/v1?api_key=SECRET";
  model.request = {.headers = "Authorization: Bearer SECRET",
                   .secret_headers = "x-api-key: SECRET",
                   .extra_body = R"({"api_key": "SECRET"})",
                   .curl = "curl -H 'x-api-key: SECRET' https://example.org",
                   .shape = {R"({"q": "{{question}}", "api_key": "SECRET)"}};
  EXPECT_FALSE(form_to_store(form).contains("SECRET")) << form_to_store(form);
  choose_provider(model, "anthropic");
  EXPECT_FALSE(form_to_store(form).contains("SECRET")) << form_to_store(form);
  EXPECT_EQ(form_from_stored(form_to_store(form)).seed, "12");
}

TEST(StoredForm, KeepsWhatWasTypedForEachProvider) {
  Form form = filled_form();
  const run::Experiment before = experiment_of(form).value();
  choose_provider(form.models[1], "anthropic");
  EXPECT_EQ(form.models[1].model + form.models[1].request.headers, "");
  form.models[1].model = "other";
  form = form_from_stored(form_to_store(form));
  choose_provider(form.models[1], kApiProvider);
  EXPECT_EQ(experiment_of(form).value(), before);
  choose_provider(form.models[1], "anthropic");
  EXPECT_EQ(form.models[1].model, "other");
  EXPECT_EQ(form.models[1].other_providers.size(), 1U);
}

TEST(StoredForm, WhatIsDamagedOrGoneHasItsDefault) {
  const std::string stored = form_to_store(filled_form());
  for (const std::string& text :
       {stored.substr(0, 50), replace_all(stored, R"("version":1)", R"("version":2)"),
        replace_all(stored, "abstention", "gone"),
        std::string(R"({"version":1,"benchmark":"refusal-index","models":[],"edited":7,)"
                    R"("dataset":"gone","study":"gone","comparison":"gone","seed":[]})")})
    EXPECT_EQ(form_to_store(form_from_stored(text)), "") << text;
}

}  // namespace
}  // namespace demur::ui
