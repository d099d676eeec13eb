#include "ui/models/device.hpp"

#include <gtest/gtest.h>

#include "models/local/reader_model.hpp"
#include "ui/models/device_fit.hpp"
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

constexpr double kGigabyte = 1 << 30;

TEST(Device, TheFirstModelIsOneThatIsHereOrThatFits) {
  const std::string usual(models::default_local_model().id),
      small = "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF";
  Device device{.probe = Device::Probe::known, .memory_bytes = 8 * kGigabyte};
  EXPECT_EQ(model_for_device(device).model, usual);
  device.memory_bytes = 4 * kGigabyte;
  EXPECT_EQ(model_for_device(device).model, small);
  device.adapter = {"nvidia"};
  EXPECT_EQ(model_for_device(device).model, usual);
  device.memory_bytes = kGigabyte;
  EXPECT_EQ(model_for_device(device).model, small);
  EXPECT_FALSE(may_fit({.model = usual}, device));

  device.downloads = {{models::reader_model().model, "abc", 1, true},
                      {"a/b", "abc", 1, false, "m-Q8_0.gguf"}};
  EXPECT_EQ(model_for_device(device).model, small);
  device.downloads[1].complete = true;
  EXPECT_EQ(model_for_device(device).file, "m-Q8_0.gguf");
}

TEST(Device, OneFileOfARepositoryIsNotAnother) {
  const Device device{.downloads = {{"a/b", "abc", 1, true, "m-Q8_0.gguf", {"q8_0"}}}};
  for (const char* file : {"m-Q8_0.gguf", "Q8_0"})
    EXPECT_FALSE(needs_download({.model = "a/b", .file = file}, device));
  for (const char* file : {"", "Q4_0"}) EXPECT_TRUE(needs_download({.model = "a/b", .file = file}, device));
}

TEST(Device, TheTimeFollowsTheGaugeAndTheWorkersThatFit) {
  const models::ModelSpec spec{.model = std::string(models::default_local_model().id), .device = "cpu"};
  const auto parameters = static_cast<double>(models::parameters_of(models::default_local_model()));
  Device device{.probe = Device::Probe::known, .memory_bytes = 8 * kGigabyte};
  EXPECT_FALSE(seconds_to_compute(spec, 1000, device));
  device.gauges["cpu"] = {10 * parameters, 8};
  EXPECT_DOUBLE_EQ(seconds_to_compute(spec, 1000, device).value(), 50);
  EXPECT_FALSE(seconds_to_compute({.model = "a/b"}, 1000, device));

  Form form = form_with({});
  EXPECT_TRUE(forecast_of(form, device).note.contains("takes about 30 minutes"))
      << forecast_of(form, device).note;
  form.repeats = "4";
  EXPECT_TRUE(forecast_of(form, device).note.contains("takes about 2 hours"));
}

TEST(Device, APageOnDiskSaysWhyItCannotDownload) {
  const Device device{.store = Device::Store::from_disk};
  EXPECT_TRUE(forecast_of(form_with({}), device).note.contains("opened from disk"));
  EXPECT_TRUE(planned_contacts(form_with({}), device).empty());
  EXPECT_FALSE(check_downloads({.settings = {.by_reader = true}}, device));
  EXPECT_TRUE(
      check_downloads(*experiment_of(form_with({.source = kOwnFolder, .folder = "./m.gguf"})), device));
}

TEST(Device, AFolderOffersEachModelInIt) {
  LocalChoice choice;
  choose_own_files(choice, "./mine", {"m-F16.gguf", "m-Q8_0.gguf", "mmproj.gguf"});
  EXPECT_EQ(choice.file, "m-Q8_0.gguf");
  EXPECT_EQ(choice.folder_files.size(), 2U);
  choose_own_files(choice, "./other", {"config.json", "tokenizer.json", "model.safetensors", "o-F16.gguf"});
  EXPECT_EQ(choice.file, "");
  EXPECT_EQ(choice.folder_files, (std::vector<std::string>{"", "o-F16.gguf"}));
}

TEST(Device, SpeedCountsOnlyWrittenTokens) {
  EXPECT_EQ(finding_of({.input_tokens = 9000, .output_tokens = 50, .seconds = 4}),
            "480 questions a minute · 12.5 tokens a second");
}

}  // namespace
}  // namespace demur::ui
