#include "report/gallery/placing.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/text.hpp"

namespace demur::report {
namespace {

bool had_same_questions(const Board& board, const Report& report) {
  return !board.dataset.empty() && board.dataset == report.dataset.name &&
         (board.sha256.empty() || board.sha256 == report.dataset.sha256);
}

std::string standing_on(const Board& board, const benchmarks::Metric& headline) {
  const stats::Estimate& own = headline.estimate;
  std::int64_t above = 0, below = 0, close = 0;
  for (const GalleryEntry& entry : board.entries) {
    const stats::Estimate& other = entry.metrics.front().estimate;
    if (other.value) ++(own.low > other.high ? above : own.high < other.low ? below : close);
  }
  std::vector<std::string> parts;
  if (above > 0) parts.push_back(fmt("clearly higher than {}", above));
  if (below > 0) parts.push_back(fmt("clearly lower than {}", below));
  if (close > 0) parts.push_back(fmt("too close to call against {}", close));
  return fmt("Of {} on this dataset, this one’s {} is {}.", counted(above + below + close, "real result"),
             headline.title, listed(parts));
}

std::string caveats_of(const Board& board, const Report& report, const ModelResult& result) {
  std::vector<std::string> caveats;
  if (result.simulated) caveats.emplace_back("A simulated model’s place says nothing about any real model.");
  if (!report.complete) caveats.emplace_back("The run is incomplete, so its place may change.");
  if (board.prompt != result.prompt)
    caveats.push_back(
        fmt("They had {}, which can move the figure.",
            board.prompt.empty() ? "their source’s own prompts" : fmt("the prompt “{}”", board.prompt)));
  if (board.grader != report.grader || result.corrected)
    caveats.push_back(fmt("They had another grader: {}.", board.grader));
  caveats.emplace_back("“Clearly” means that the two 95% intervals do not overlap.");
  return join(caveats, " ");
}

}  // namespace

Placing place_result(std::span<const Board> gallery, const Report& report, const ModelResult& result) {
  Placing placing{
      .reading = "No result in the gallery is comparable with this one, since none had these questions."};
  const benchmarks::Metric& headline = leading_metrics(result).front();
  for (const Board& board : gallery) {
    if (board.benchmark->name != report.benchmark) continue;
    if (!board.why_not_placed.empty()) {
      placing.reading = "No result in the gallery is comparable with this one. " + board.why_not_placed;
    } else if (had_same_questions(board, report)) {
      placing.board = &board;
      continue;
    }
    if (placing.scale.empty())
      placing.scale =
          fmt("For a sense of scale only, from the gallery’s “{}”: {}", board.title, range_of(board));
  }
  if (placing.board == nullptr) return placing;
  const Board& board = *placing.board;
  const auto fault = !headline.estimate.value ? fmt("its {} has no value", headline.title)
                     : !result.grading.reliable() && !result.corrected
                         ? std::string("its grades are not reliable")
                         : std::string();
  if (!fault.empty())
    return {.reading = fmt("This result is not placed, since {}.", fault), .scale = placing.scale};
  placing.position =
      static_cast<std::size_t>(std::ranges::count_if(board.entries, [&](const GalleryEntry& entry) {
        return merit_of(*board.benchmark, entry.metrics.front().estimate) >
               merit_of(*board.benchmark, headline.estimate);
      }));
  placing.reading = standing_on(board, headline);
  placing.caveats = caveats_of(board, report, result);
  return placing;
}

}  // namespace demur::report
