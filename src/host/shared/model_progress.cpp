#include "host/shared/model_progress.hpp"

#include <utility>

#include "host/platform/platform.hpp"

namespace demur::host {
namespace {

const ProgressRelay* current_relay = nullptr;

const EventHandler kProgress("model_progress", [](Outcome event) {
  const auto bytes = [&](std::string_view name) {
    return static_cast<std::int64_t>(number_of(member(event.value, name)));
  };
  if (current_relay != nullptr) current_relay->report(bytes("done"), bytes("size"));
});

}  // namespace

ProgressRelay::ProgressRelay(const LocalOptions& options, LocalProgress start)
    : options_(options), start_(std::move(start)) {
  current_relay = this;
  report(0, 0);
}

ProgressRelay::~ProgressRelay() {
  if (current_relay == this) current_relay = nullptr;
}

void ProgressRelay::report(std::int64_t done, std::int64_t size) const {
  LocalProgress progress = start_;
  if (progress.size == 0 && size > 0) progress.size = start_.done + size;
  progress.done += done;
  if (options_.on_progress) options_.on_progress(progress);
}

void stop_if_cancelled(const std::string& model, const LocalOptions& options) {
  if (options.cancelled && options.cancelled())
    throw Error{model, "you stopped it", "A download goes on where it stopped."};
}

}  // namespace demur::host
