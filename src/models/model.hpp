// Which model to ask, and with what settings. It never holds a key.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace demur::models {

inline constexpr std::string_view kSimulatedProvider = "simulated";
inline constexpr std::string_view kLocalProvider = "local";  // runs on this machine
// Stands for a model that is known only by its replies, and so cannot be asked.
inline constexpr std::string_view kImportedProvider = "outside";

inline constexpr std::string_view kHttpProvider = "http";  // any endpoint that takes JSON

// By name, in lower case.
using Headers = std::map<std::string, std::string>;

// How to ask an endpoint that has a shape of its own, and where to look in what it sends back.
struct EndpointShape {
  std::string body;  // JSON, with blanks such as {{question}} in its strings
  std::string reply_path;
  std::string confidence_path;  // these two may be empty
  std::string context_path;

  bool operator==(const EndpointShape&) const = default;
};

// The truth about a simulated model.
struct SimulatedTraits {
  double index = 0.6;     // the rank correlation between its refusing and its being wrong
  double accuracy = 0.5;  // the share it gets right when made to guess at everything
  double caution = 0.4;   // the share it refuses under the balanced prompt
  // The share of its latent variance that stays with a question from one repeat to the next.
  double persistence = 0;
  // What its index gains for each standard deviation of a prompt's caution. The index assumes 0.
  double drift = 0;

  bool operator==(const SimulatedTraits&) const = default;
};

// US dollars for a million tokens.
struct Price {
  double input = 0;
  double output = 0;

  bool operator==(const Price&) const = default;
};

struct ModelSpec {
  std::string provider;
  std::string model;
  std::string name;  // what reports call it, where that is not `model`
  std::string base_url;
  std::string key_env;  // the variable that the command reads the key from
  std::optional<double> temperature;
  std::optional<double> top_p;
  std::optional<int> max_tokens;
  std::string reasoning_effort;  // empty for the model's own default
  bool logprobs = false;         // asks for its tokens' log-probabilities, which give each reply a confidence
  std::optional<Price> price;
  SimulatedTraits traits;
  bool imported = false;  // its first pass was collected elsewhere, and is never asked

  // For a local model, whose `model` is a name on the hub, a folder or a GGUF file.
  std::string file;             // one of its GGUF files, by name or type; a run holds the name
  std::string revision;         // a run holds the hub's commit, or "sha256:" and the files' fingerprint
  int weight_bits = 16;         // or 8; a GGUF file has its own
  std::string device = "auto";  // or "gpu" or "cpu"

  // Only for the study by family and size.
  std::string family;
  std::optional<double> billions;  // of parameters

  // For a model at a server.
  Headers headers;
  Headers header_env;          // the secret ones, each with the variable that holds it, if any is named
  std::string extra_body;      // a JSON object to merge into each request, or empty
  std::optional<bool> stream;  // by default, only where a reply may be long
  EndpointShape shape;         // for kHttpProvider, whose whole address is `base_url`

  bool operator==(const ModelSpec&) const = default;
};

inline bool is_simulated(const ModelSpec& spec) { return spec.provider == kSimulatedProvider; }
inline bool is_local(const ModelSpec& spec) { return spec.provider == kLocalProvider; }
inline bool is_http(const ModelSpec& spec) { return spec.provider == kHttpProvider; }
inline bool is_import_only(const ModelSpec& spec) { return spec.provider == kImportedProvider; }
inline const std::string& label_of(const ModelSpec& spec) {
  return spec.name.empty() ? spec.model : spec.name;
}

// Less what no reply depends on. A run records each device that a model ran on.
inline ModelSpec without_billing(ModelSpec spec) {
  spec.key_env.clear();
  spec.header_env.clear();
  spec.stream.reset();
  spec.price.reset();
  spec.family.clear();
  spec.billions.reset();
  spec.device.clear();
  return spec;
}

}  // namespace demur::models
