// Local models in the command: the hub's variables, and progress in the terminal. Each throws Error.
#pragma once

#include <string>

#include "host/shared/local_models.hpp"
#include "models/local/hub.hpp"

namespace demur::host {

// From HF_ENDPOINT and HF_TOKEN.
Task<models::Hub> hub_from_environment();

// A folder is relative to the file `named_in`. `run_path` may hold a run to resume, whose weights then stand.
Task<run::Experiment> load_models_with_progress(run::Experiment experiment, std::string named_in,
                                                std::string run_path);

Task<LoadedModel> load_model_with_progress(models::ModelSpec spec, std::string named_in);

// "CPU (…) in Demur's engine, with Q4_K_M weights from m.gguf"
std::string describe_loaded(const LoadedModel& model);

}  // namespace demur::host
