#include "stats/stability.hpp"

#include <algorithm>
#include <numeric>

#include "base/random.hpp"
#include "stats/isotonic.hpp"

namespace demur::stats {
namespace {

using Tables = std::vector<std::vector<Cells>>;  // by setting, then model
using Rows = std::vector<std::vector<double>>;

// One seed for each dataset gives a question the same shuffle under all of its prompts.
Tables tables_of(std::span<const RankedSetting> settings, std::optional<std::uint64_t> seed) {
  Tables tables;
  for (const RankedSetting& setting : settings) {
    std::vector<Cells>& sums = tables.emplace_back(setting.models.size());
    std::vector<std::size_t> order(sums.size());
    std::iota(order.begin(), order.end(), 0);
    Random random{Random{seed.value_or(0) << 32 | setting.dataset}.next()};
    for (std::size_t question = 0; question < setting.models[0].size(); ++question) {
      if (seed) shuffle(order, random);
      for (std::size_t model = 0; model < sums.size(); ++model) {
        const Cells cells = cells_of(setting.models[order[model]][question]);
        for (std::size_t cell = 0; cell < cells.size(); ++cell) sums[model][cell] += cells[cell];
      }
    }
  }
  return tables;
}

bool all_have_an_index(const Tables& tables) {
  return std::ranges::all_of(tables, [](const std::vector<Cells>& row) {
    return std::ranges::all_of(row, [](const Cells& cells) {
      return std::min({answered_in(cells), refused_in(cells), correct_in(cells), wrong_in(cells)}) > 0;
    });
  });
}

std::array<std::optional<Concordance>, kRemovals> agreement_of(const Tables& tables,
                                                               const RivalMetric& metric, double penalty) {
  std::array<Rows, kRemovals> scores;
  for (const std::vector<Cells>& row : tables) {
    std::vector<double> values(row.size());
    Rows predictors(2, values);
    for (std::size_t model = 0; model < row.size(); ++model) {
      values[model] = metric.of(row[model], penalty);
      predictors[0][model] = row[model][kAnsweredCorrect] / total_of(row[model]);
      predictors[1][model] = refused_in(row[model]) / total_of(row[model]);
    }
    scores[kRemoveAccuracy].push_back(isotonic_residuals(values, std::span(predictors).first(1)));
    scores[kRemoveRefusal].push_back(isotonic_residuals(values, std::span(predictors).last(1)));
    scores[kRemoveBoth].push_back(isotonic_residuals(values, predictors));
    scores[kRemoveNothing].push_back(std::move(values));
  }
  std::array<std::optional<Concordance>, kRemovals> found;
  std::ranges::transform(scores, found.begin(), [](const Rows& rows) { return concordance_of(rows); });
  return found;
}

// The level of an exact permutation test at 5%.
std::optional<double> one_in_twenty(std::vector<double> shuffled) {
  const std::size_t from_top = (shuffled.size() + 1) / 20;
  if (from_top == 0) return std::nullopt;
  std::ranges::sort(shuffled);
  return shuffled[shuffled.size() - from_top];
}

}  // namespace

std::vector<std::array<Stability, kRemovals>> stability_of(std::span<const RankedSetting> settings,
                                                           std::span<const RivalMetric> metrics,
                                                           double penalty, int shuffles) {
  const Tables observed = tables_of(settings, std::nullopt);
  std::vector<Tables> shuffled;
  for (int seed = 0; seed < shuffles; ++seed)
    if (Tables tables = tables_of(settings, seed); all_have_an_index(tables))
      shuffled.push_back(std::move(tables));

  std::vector<std::array<Stability, kRemovals>> results;
  for (const RivalMetric& metric : metrics) {
    std::array<std::vector<double>, kRemovals> chance;
    for (const Tables& tables : shuffled) {
      const auto found = agreement_of(tables, metric, penalty);
      for (std::size_t removal = 0; removal < kRemovals; ++removal)
        if (found[removal]) chance[removal].push_back(found[removal]->kendalls_w);
    }
    const auto found = agreement_of(observed, metric, penalty);
    auto& result = results.emplace_back();
    for (std::size_t removal = 0; removal < kRemovals; ++removal)
      result[removal] = {found[removal], one_in_twenty(std::move(chance[removal]))};
  }
  return results;
}

}  // namespace demur::stats
