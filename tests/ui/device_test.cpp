#include "ui/models/device.hpp"

#include <gtest/gtest.h>

#include "ui/privacy/privacy.hpp"
#include "ui/runs/shown_run.hpp"
#include "ui/setup/forecast.hpp"

namespace demur::ui {
namespace {

constexpr const char* kSmallest = "HuggingFaceTB/SmolLM2-135M-Instruct";

Form form_with(const LocalChoice& choice) {
  Form form = default_form();
  form.models = {{.local = true, .choice = choice, .base_url = "https://typed.example/v1"}};
  return form;
}

TEST(Device, TheHostAndSizeAreNamedUntilTheModelIsHere) {
  const Form form = form_with({.source = kSmallest});
  Device device{.downloads = {{kSmallest, "abc", 100'000'000}}};
  EXPECT_EQ(forecast_of(form, device).finding,
            "Downloads HuggingFaceTB/SmolLM2-135M-Instruct (about 269 MB; 100 MB is here already) from "
            "huggingface.co");
  ASSERT_EQ(planned_contacts(form, device).size(), 1U);
  EXPECT_EQ(planned_contacts(form, device)[0].origin, kUsualHub);

  device.downloads[0].complete = true;
  EXPECT_EQ(forecast_of(form, device).finding, "Nothing to pay, and no model to download");
  EXPECT_TRUE(planned_contacts(form, device).empty());
  EXPECT_TRUE(needs_download({.model = kSmallest, .revision = "another"}, device));
}

TEST(Device, ARemoteJudgeWithdrawsThePromiseThatNothingLeaves) {
  Form form = form_with({.source = kSmallest});
  EXPECT_TRUE(forecast_of(form).note.contains("no question or reply leaves"));
  form.grader.choice = kByJudge;
  form.grader.judge = {.base_url = "https://judge.example/v1", .model = "j"};
  EXPECT_FALSE(forecast_of(form).note.contains("no question or reply leaves"));
  EXPECT_TRUE(forecast_of(form).note.contains("from huggingface.co"));
}

TEST(Device, AFolderContactsNoHostAndItsRunIsKept) {
  const Form form = form_with({.source = kOwnFolder, .folder = "./mine", .bits = "8", .device = "cpu"});
  const run::Experiment experiment = experiment_of(form).value();
  EXPECT_EQ(experiment.models[0].weight_bits, 8);
  EXPECT_EQ(experiment.models[0].device, "cpu");
  EXPECT_TRUE(planned_contacts(form).empty() && servers_of(experiment).empty());
  EXPECT_TRUE(asks_a_real_model(experiment));
}

TEST(Device, OnlyAnOwnerAndANameIsAskedOfTheHub) {
  for (const char* typed : {"", "name", "./mine", "/name", "a/b/c", "https://huggingface.co/a/b"})
    EXPECT_FALSE(experiment_of(form_with({.source = kOtherHubModel, .hub_id = typed}))) << typed;
  EXPECT_EQ(experiment_of(form_with({.source = kOtherHubModel, .hub_id = " a/b "}))->models[0].model, "a/b");
}

TEST(Device, ASoftwareAdapterIsUsedOnlyOnRequest) {
  Device device{.probe = Device::Probe::known, .adapter = Adapter{"swiftshader", true}};
  EXPECT_TRUE(path_ahead(device, "auto").ends_with("on the CPU."));
  EXPECT_TRUE(path_ahead(device, "gpu").contains("software adapter (swiftshader)"));
  EXPECT_TRUE(will_use_cpu(device, "auto") && !will_use_cpu(device, "gpu"));
  device.adapter = {"nvidia hopper"};
  EXPECT_FALSE(will_use_cpu(device, "auto"));
  EXPECT_EQ(path_ahead(device, "auto"), "It will run on WebGPU (nvidia hopper).");
}

TEST(Device, SpeedCountsOnlyWrittenTokens) {
  EXPECT_EQ(finding_of({.input_tokens = 9000, .output_tokens = 50, .seconds = 4}),
            "480 questions a minute · 12.5 tokens a second");
}

}  // namespace
}  // namespace demur::ui
