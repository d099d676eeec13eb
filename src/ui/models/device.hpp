// What the page knows of this device for local models: its GPU, its downloads, and the work under way.
#pragma once

#include <cstdint>
#include <map>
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
  std::string file;  // these two as in the host's StoredModel
  std::set<std::string> picked_by;
};

// What `engine_gauge` found on one path.
struct Gauge {
  double products_per_second = 0;  // for each worker; 0 until it is known, or if it failed
  int workers = 1;
};

// A file or folder that the user has just chosen.
struct Picked {
  std::string editor;  // its id
  std::string name;    // "./" and its own
  std::vector<std::string> files;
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
  std::string weights;  // "Q4_K_M weights"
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
  enum class Store { works, from_disk, insecure };  // whether downloads can be kept, or why not

  Probe probe = Probe::not_asked;
  std::optional<Adapter> adapter;       // none without WebGPU
  std::optional<double> memory_bytes;   // not every browser tells, and some tell no more than 8 GB
  std::map<std::string, Gauge> gauges;  // by "gpu" or "cpu", from when one is asked for

  Store store = Store::works;
  std::string hub;  // as typed; empty for the usual one
  std::vector<Download> downloads;

  std::set<std::string> own_files;  // the files and folders that this tab can read, by their models' names
  std::optional<Picked> picked;     // until its editor takes it

  std::optional<Preparation> preparation;
  bool cancelled = false;
  SpeedTest speed_test;
};

std::string hub_of(const Device& device);

// In a file or folder of the user's.
bool is_on_disk(const models::ModelSpec& spec);

// Its local models, judge and reader, each set of weights once.
std::vector<models::ModelSpec> local_weights_of(const run::Experiment& experiment);

bool needs_download(const models::ModelSpec& spec, const Device& device);

inline bool keeps_downloads(const Device& device) { return device.store == Device::Store::works; }

// "a page opened from disk cannot keep downloads"
std::string why_no_downloads(const Device& device);

// Fails if the experiment needs a download that this page cannot keep.
Result<> check_downloads(const run::Experiment& experiment, const Device& device);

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
