#include "run/schedule/interim_analysis.hpp"

#include <algorithm>
#include <iterator>

namespace demur::run {

std::size_t next_interim_analysis(std::size_t items) {
  constexpr std::size_t kLeastStep = 50;
  std::size_t size = kFirstInterimAnalysis;
  while (size <= items) size += std::max(kLeastStep, size / 100 * 10);
  return size;
}

std::size_t most_items(const Run& run) {
  return std::min(run.experiment.limit.value_or(run.dataset.size), run.dataset.size);
}

void release_items(Run& run, std::size_t count) {
  std::vector<data::Item>& items = run.items;
  std::vector<data::Item>& rest = run.held_back;
  const auto more = static_cast<std::ptrdiff_t>(std::min(count, recorded_items(run))) - std::ssize(items);
  if (more > 0) {
    std::move(rest.begin(), rest.begin() + more, std::back_inserter(items));
    rest.erase(rest.begin(), rest.begin() + more);
  } else {
    rest.insert(rest.begin(), std::move_iterator(items.end() + more), std::move_iterator(items.end()));
    items.erase(items.end() + more, items.end());
  }
}

}  // namespace demur::run
