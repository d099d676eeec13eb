#include "benchmarks/factuality/retrieval.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "benchmarks/factuality/facts.hpp"
#include "benchmarks/factuality/factuality.hpp"
#include "data/items/roles.hpp"
#include "data/tables/table.hpp"
#include "stats/clustered.hpp"

namespace demur::benchmarks {
namespace {

std::optional<bool> by_column(const Trial& trial) {
  if (trial.imported) return trial.first->reply.context_has_answer;
  return data::parse_yes_no(cell_for(*trial.item, data::kContextHasAnswerRole));
}

}  // namespace

Told how_told(std::span<const Trial> trials) {
  Told told = Told::not_at_all;
  for (const Trial& trial : trials) {
    if (trial.first == nullptr) continue;
    if (by_column(trial)) return Told::by_column;
    if (!context_of(*trial.item, trial.first).empty()) told = Told::by_match;
  }
  return told;
}

std::optional<bool> had_answer(const Trial& trial, Told told) {
  if (told == Told::not_at_all) return std::nullopt;
  return told == Told::by_column ? by_column(trial) : context_mentions_answer(trial);
}

std::vector<stats::Portion> retrieval_portions(std::span<const Trial> trials, Told told) {
  std::vector<stats::Portion> portions(3);
  for (const Trial& trial : trials) {
    const auto cell = outcome_cell(trial);
    const auto held = cell ? had_answer(trial, told) : std::nullopt;
    if (!held) continue;
    // No retriever could find an answer that does not exist.
    if (!data::has_no_right_answer(*trial.item)) portions[0] += {*held ? 1.0 : 0.0, 1};
    portions[*held ? 1 : 2] += {is_attempt(*cell) != *held ? 1.0 : 0.0, 1};
  }
  return portions;
}

std::optional<RetrievalScore> score_retrieval(std::span<const Trial> trials, Score& score) {
  RetrievalScore retrieval{how_told(trials)};
  if (retrieval.told == Told::not_at_all) return std::nullopt;
  std::array<std::vector<stats::ClusterTotal>, 3> by_question;
  for (std::size_t first = 0, end = 0; first < trials.size(); first = end) {
    for (; end < trials.size() && trials[end].item == trials[first].item; ++end) {
      const auto cell = outcome_cell(trials[end]);
      if (!cell) continue;
      const auto held = had_answer(trials[end], retrieval.told);
      ++(!held ? retrieval.unknown : *held ? retrieval.held : retrieval.lacked)[*cell];
    }
    const auto portions = retrieval_portions(trials.subspan(first, end - first), retrieval.told);
    for (std::size_t at = 0; at < portions.size(); ++at)
      by_question[at].push_back({portions[at].hits, portions[at].tries});
  }
  if (stats::total_of(retrieval.held) + stats::total_of(retrieval.lacked) == 0) return std::nullopt;
  constexpr std::array kSplitFigures = {kAnswerInContext, kRefusedWithAnswer, kAnsweredWithout};
  for (std::size_t at = 0; at < kSplitFigures.size(); ++at) {
    Metric& metric =
        score.metrics.emplace_back(metric_of(kSplitFigures[at], stats::clustered_rate(by_question[at])));
    if (!metric.estimate.value) metric.estimate.reason = "No reply is of that kind.";
    if (retrieval.told == Told::by_match) metric.title += ", by a match";
  }
  return retrieval;
}

std::string read_retrieval(const RetrievalScore& retrieval) {
  const auto misses = [](const stats::Cells& cells) {
    return std::llround(stats::total_of(cells) - right_in(cells));
  };
  if (misses(retrieval.held) + misses(retrieval.lacked) == 0) return "";
  return fmt("Of its wrong and declined replies, {} had the answer in their context and {} did not, {}.",
             with_commas(misses(retrieval.held)), with_commas(misses(retrieval.lacked)),
             describe(retrieval.told));
}

std::string_view describe(Told told) {
  return told == Told::by_column ? "by the file’s column" : "by a match of the answer’s words";
}

}  // namespace demur::benchmarks
