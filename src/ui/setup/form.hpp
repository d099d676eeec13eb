// What the user has chosen, as typed, and the experiment that it stands for.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "data/recipes/recipe.hpp"
#include "run/schedule/runner.hpp"
#include "ui/models/keyring.hpp"
#include "ui/models/model_form.hpp"
#include "ui/setup/grader_form.hpp"

namespace demur::ui {

inline constexpr const char* kOwnFile = "(file)";       // in place of a recipe's name
inline constexpr const char* kCustomPrompt = "custom";  // beside the built-in prompts' names

struct SuppliedFile {
  std::string name;
  std::string bytes;
};

struct PartsOf {
  std::string dataset;
  std::vector<std::string> parts;
};

struct Form {
  std::string benchmark;  // set by `choose_benchmark`

  std::vector<ModelForm> models = {{.simulated = true}};  // never empty
  std::size_t edited = 0;                                 // the one whose editor is open
  Keyring keyring;
  Catalogs catalogs;

  std::string dataset;
  std::string file_name;
  std::vector<data::Item> file_items;
  std::vector<run::Note> file_notes;             // on how those were read
  data::Mapping file_mapping;                    // as far as the user has corrected the guess
  std::map<std::string, SuppliedFile> supplied;  // by its path in a recipe
  bool parts_open = false;
  PartsOf without;           // the user chose to go on without these
  std::string size = "500";  // a number, "all", "other" or "until"
  std::string other_size;
  std::string until;  // the margin, in the headline figure's own unit; empty for the default

  std::set<std::string> prompts;
  std::string custom_prompt;

  GraderForm grader;

  benchmarks::BenchmarkSettings switches;  // only those that the benchmark lists reach the experiment
  bool even_subsets = true;
  std::string comparison;  // a ready one's name, or empty
  std::string study;       // likewise, from report/study.hpp

  bool more_open = false;
  std::string seed = "1";
  std::string concurrency;  // these are empty for the default
  std::string repeats;
  std::string budget_usd;
  std::string budget_tokens;
  std::string budget_requests;
};

Form default_form();

const benchmarks::Benchmark& benchmark_of(const Form& form);

// Its own prompt and dataset replace those chosen. The models, the judge and the keys stay.
void choose_benchmark(Form& form, const benchmarks::Benchmark& benchmark);

bool uses_judge(const Form& form);
bool uses_reader(const Form& form);

// Whether the chosen comparison brings prompts of its own, in place of the ticked ones.
bool comparison_sets_prompts(const Form& form);

// Whether the form offers a picker for this file. For a whole benchmark, only where nothing else would do.
bool can_be_supplied(const data::Recipe& recipe, const data::RecipeFile& file);

// Whether the sample can be spread evenly: there is a limit, and more than one subset.
bool offers_quick_mode(const Form& form);

std::vector<std::string> parts_left_out(const Form& form);

// The simulated model on the whole starter set.
Form demo_form();

// Throws Error.
std::vector<models::ModelSpec> models_of(const Form& form);

// The same model twice, as with two temperatures, needs two names.
void tell_models_apart(std::vector<models::ModelSpec>& models);

// Errors name the control to change.
Result<run::Experiment> experiment_of(const Form& form);

// Each model gets the key that is held for its origin, and no other, whatever a run file says.
run::Keys keys_for(const Form& form, const run::Experiment& experiment);

}  // namespace demur::ui
