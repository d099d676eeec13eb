// The command's inputs. Each function throws an Error that names the file.
#pragma once

#include <optional>
#include <string>

#include "host/command/arguments.hpp"
#include "host/shared/datasets.hpp"
#include "run/experiment/experiment.hpp"

namespace demur::host {

Task<std::optional<std::string>> read_file_if_present(std::string path);
Task<std::string> read_file(std::string path);

// The platform's `error`, in the user's words.
Error file_fault(const std::string& error, const std::string& path);

// Throws the platform's `error`, unless it is empty.
void check_file_effect(const std::string& error, const std::string& path);

Task<> make_folder(std::string path);

// `read_file` does this by itself.
void note_input(std::string path);

// Throws if writing there would overwrite an input, or any run file.
Task<> check_output(std::string path);

// Whole or not at all, after `check_output`.
Task<> write_file(std::string path, std::string bytes);

Task<Json> read_json_file(std::string path);
Task<run::Experiment> load_experiment(std::string path);

// The experiment's recipe, or its file, read with its mapping. That is relative to the file `named_in`.
Task<LoadedDataset> load_dataset(const run::Experiment& experiment, std::string named_in,
                                 const Arguments& arguments);

// The same for a name on the command line, with the mapping that the options give.
Task<LoadedDataset> load_dataset(std::string name, std::string named_in, const Arguments& arguments);

}  // namespace demur::host
