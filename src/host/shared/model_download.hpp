// Finds a local model's files, and downloads them if need be.
#pragma once

#include "host/shared/model_store.hpp"

namespace demur::host {

// Throws Error.
Task<ModelFiles> obtain_model_files(const models::ModelSpec& spec, const LocalOptions& options);

// Passes the host's `model_progress` events on for as long as it lives, adding `start.done` to each.
class ProgressRelay {
 public:
  ProgressRelay(const LocalOptions& options, LocalProgress start);
  ProgressRelay(const ProgressRelay&) = delete;
  ProgressRelay& operator=(const ProgressRelay&) = delete;
  ~ProgressRelay();

  void report(std::int64_t done, std::int64_t size) const;

 private:
  const LocalOptions& options_;
  LocalProgress start_;
};

// Throws Error.
void stop_if_cancelled(const std::string& model, const LocalOptions& options);

}  // namespace demur::host
