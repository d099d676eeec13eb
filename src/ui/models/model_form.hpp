// One model or judge as typed, and the ModelSpec that it stands for.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "models/local/local_list.hpp"
#include "models/model.hpp"
#include "ui/models/request_form.hpp"

namespace demur::ui {

inline constexpr const char* kApiProvider = "openai-compatible";

inline constexpr const char* kOtherHubModel = "(hub)";
inline constexpr const char* kOwnFolder = "(folder)";  // or a GGUF file

struct LocalChoice {
  std::string source{models::default_local_model().id};  // one of the short list, or of the two above
  std::string hub_id;
  std::string folder;                     // "./" and its name, or the GGUF file's
  std::string file;                       // in the repository or the folder; empty for the usual choice
  std::vector<std::string> folder_files;  // the values of `file` that the folder allows
  std::string bits = "16";
  std::string device = "auto";
  bool thinking = false;
  bool settled = false;  // by the user, a link or the device. Until then the device's model may replace it
  std::string to_fetch;  // what a link or a run names, where the user must bring its files
};

struct ModelForm {
  bool simulated = false;
  models::SimulatedTraits traits;

  bool local = false;  // unless it is simulated
  LocalChoice choice;

  std::string provider = kApiProvider;
  std::string base_url;
  std::string model;

  bool settings_open = false;  // each is empty for the default
  std::string temperature;
  std::string top_p;
  std::string max_tokens;
  std::string reasoning_effort;
  bool logprobs = false;
  std::string input_price;
  std::string output_price;

  std::string family;  // for the study by family and size
  std::string billions;

  RequestForm request;

  std::vector<ModelForm> other_providers;  // as each was left, for when the user comes back to it
};

using Catalog = std::map<std::string, std::optional<models::Price>>;  // a server's models, by name
using Catalogs = std::map<std::string, Catalog>;                      // by base URL

inline bool runs_here(const ModelForm& form) { return form.local && !form.simulated; }
inline int weight_bits_of(const LocalChoice& choice) { return choice.bits == "8" ? 8 : 16; }

// What the server or the hub calls it, or its folder. Empty until one is given.
std::string name_of(const ModelForm& form);

// Puts the weights of `spec` in the choice, and settles it.
void choose_weights(LocalChoice& choice, const models::ModelSpec& spec);

// The same for a file or folder of the user's, which holds these files.
void choose_own_files(LocalChoice& choice, const std::string& name, const std::vector<std::string>& files);

// As it would be typed. The form has no place for its name or its key's variable.
ModelForm form_of(const models::ModelSpec& spec);

// Brings back what was typed for that provider before, or else starts at its usual address.
void choose_provider(ModelForm& form, const std::string& provider);

// Fills in an endpoint's form from its `request.curl`, and moves the secrets of that to `keyring`.
// Gives a sentence that says what it found.
Result<std::string> take_curl(ModelForm& form, Keyring& keyring);

// The base URL without stray spaces or a last slash.
std::string address_of(const ModelForm& form);

// What the server's list says that the model costs. A typed price overrides it.
std::optional<models::Price> listed_price(const ModelForm& form, const Catalogs& catalogs);

// `whose` is the place that errors name, such as "Judge".
Result<models::ModelSpec> server_of(const ModelForm& form,
                                    const std::string& whose);  // without its name and settings
Result<models::ModelSpec> model_of(const ModelForm& form, const Catalogs& catalogs, const std::string& whose);

}  // namespace demur::ui
