// What the page knows of this device for local models: its GPU, its downloads, and the work under way.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "run/experiment/experiment.hpp"

namespace demur::ui {

inline constexpr const char* kUsualHub = "https://huggingface.co";

struct Adapter {
  std::string name;
  bool software = false;
};

struct Download {
  std::string id;
  std::string revision;
  std::int64_t bytes = 0;
  bool complete = false;
};

// A model on its way into an engine.
struct Preparation {
  enum class Place { run_button, run, speed_test };

  Place place = Place::run_button;
  std::string words;  // "Downloading m"
  std::int64_t done = 0;
  std::int64_t size = 0;  // 0 if unknown
};

struct Speed {
  std::string model;
  int weight_bits = 16;
  std::string ran_on;
  bool software = false;
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
  double seconds = 0;
};

inline constexpr int kSpeedQuestions = 32;
inline constexpr int kSpeedTokens = 32;

struct SpeedTest {
  std::optional<int> answered;  // while questions are being asked
  std::optional<Speed> result;
};

struct Device {
  enum class Probe { not_asked, asked, known };

  Probe probe = Probe::not_asked;
  std::optional<Adapter> adapter;  // none without WebGPU

  std::string hub;  // as typed; empty for the usual one
  std::vector<Download> downloads;

  std::set<std::string> folders;  // that this tab can read, by the name that a model has for them
  std::string newest_folder;      // chosen for the editor with the id `newest_folder_for`
  std::string newest_folder_for;

  std::optional<Preparation> preparation;
  bool cancelled = false;
  SpeedTest speed_test;
};

std::string hub_of(const Device& device);

bool is_folder(const models::ModelSpec& spec);

// Its local models, judge and reader, each set of weights once.
std::vector<models::ModelSpec> local_weights_of(const run::Experiment& experiment);

bool needs_download(const models::ModelSpec& spec, const Device& device);

// "m (about 269 MB)"
std::string describe_download(const models::ModelSpec& spec, const Device& device);

// "m (about 269 MB) and n (…) from huggingface.co", or nothing if all is here.
std::string downloads_ahead(const run::Experiment& experiment, const Device& device);

// Whether WebGPU or the CPU will run a model, under the choice "auto", "gpu" or "cpu".
std::string path_ahead(const Device& device, const std::string& choice);

bool will_use_cpu(const Device& device, const std::string& choice);

// "412 questions a minute · 96.0 tokens a second"
std::string finding_of(const Speed& speed);

}  // namespace demur::ui
