#include "run/operations/item_choice.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/sha256.hpp"
#include "data/items/dataset.hpp"
#include "run/import/notes.hpp"

namespace demur::run {
namespace {

// A sample that was drawn elsewhere keeps what was noted there of the whole dataset, such as the size of a
// family that the sample cuts short.
void prepare_items(const Experiment& experiment, std::vector<data::Item>& dataset) {
  const auto prepare = benchmark_of(experiment).prepare_dataset;
  if (prepare == nullptr) return;
  std::vector<data::Item> given = experiment.keep_order ? dataset : std::vector<data::Item>();
  prepare(dataset);
  for (std::size_t at = 0; at < given.size(); ++at)
    if (given[at].columns.size() == dataset[at].columns.size()) dataset[at] = std::move(given[at]);
}

}  // namespace

// A chain of hashes over blocks of items, so that a large dataset is never held twice.
std::string fingerprint_of(const std::vector<data::Item>& dataset) {
  constexpr std::size_t kBlockBytes = 1 << 20;
  std::string block;
  for (const data::Item& item : dataset) {
    block += to_text(data::item_to_json(item));
    if (block.size() > kBlockBytes) block = sha256_hex(block);
  }
  return sha256_hex(block);
}

ChosenItems choose_items(const Experiment& experiment, std::vector<data::Item> dataset) {
  prepare_items(experiment, dataset);
  std::optional<Note> note = mark_refusals_given_as_answers(experiment.dataset, dataset);
  if (experiment.keep_order) {
    dataset.resize(std::min(dataset.size(), experiment.limit.value_or(dataset.size())));
    return {std::move(dataset), std::move(note)};
  }
  const auto sample = experiment.even_subsets ? data::sample_evenly : data::sample_items;
  return {sample(std::move(dataset), experiment.limit, experiment.seed), std::move(note)};
}

}  // namespace demur::run
