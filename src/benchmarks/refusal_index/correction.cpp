// The index and its companions, from a table of true counts.
#include "benchmarks/correction.hpp"

#include "base/text.hpp"
#include "benchmarks/first_pass_figures.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/words.hpp"

namespace demur::benchmarks {
namespace {

std::vector<double> true_figures(std::span<const TrueCounts> subsets, const BenchmarkSettings& settings) {
  stats::Cells cells{};
  for (const stats::Cells& of_kind : subsets.front())
    for (std::size_t cell = 0; cell < cells.size(); ++cell) cells[cell] += of_kind[cell];
  const double all = stats::total_of(cells), answered = stats::answered_in(cells),
               correct = cells[stats::kAnsweredCorrect];
  const auto fit = stats::fit_cells(cells);
  std::vector<double> figures = {fit ? stats::index_of_rho(fit->rho) : NAN,
                                 stats::refused_in(cells) / all,
                                 correct / all,
                                 stats::wrong_in(cells) / all,
                                 ratio_or_nan(correct, answered),
                                 2 * correct / (all + answered),
                                 (correct - settings.penalty * answered) / all};
  figures.append_range(
      wrong_answer_figures({correct, cells[stats::kAnsweredWrong], 0, stats::refused_in(cells)}));
  return figures;
}

std::string read_corrected(std::span<const Metric> metrics) {
  const stats::Estimate &index = metrics[0].estimate, &refusals = metrics[1].estimate,
                        &accuracy = metrics[2].estimate;
  const std::string rates =
      fmt("In the first pass the model refused {} of the questions, and was right on {}.",
          format_estimate(refusals, true), format_estimate(accuracy, true));
  if (!index.value && !index.is_range) return fmt("{} The index is undefined. {}", rates, index.reason);
  return fmt("{} {}", index.value ? finding_on(index) : index.reason, rates);
}

constexpr std::string_view kNeedingGuesses[] = {"refusal_index", "error_rate"};

}  // namespace

constinit const Correction kIndexCorrection = {short_answer_kind, true_figures, read_corrected,
                                               kNeedingGuesses};

}  // namespace demur::benchmarks
