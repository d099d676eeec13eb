// Telling of the work on a local model's files, and stopping it.
#pragma once

#include <cstdint>
#include <string>

#include "host/shared/local_models.hpp"

namespace demur::host {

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
