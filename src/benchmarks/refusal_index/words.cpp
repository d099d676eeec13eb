#include "benchmarks/refusal_index/words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "benchmarks/figures.hpp"

namespace demur::benchmarks {
namespace {

// The index is quoted to two decimals; a smaller shift than this is not worth a warning.
constexpr double kNoticeableShift = 0.02;

struct Range {
  double low = 1;
  double high = -1;
};

// The least and greatest index if `anywhere` trials joined one cell and `refused` trials one refused cell.
Range index_range(const stats::Counts& counts, std::int64_t anywhere, std::int64_t refused) {
  constexpr std::int64_t stats::Counts::* kCells[] = {
      &stats::Counts::refused_correct, &stats::Counts::refused_wrong, &stats::Counts::answered_correct,
      &stats::Counts::answered_wrong};
  Range range;
  const auto include = [&](const stats::Counts& filled) {
    if (const auto fit = stats::fit_copula(filled)) {
      range = {std::min(range.low, stats::index_of_rho(fit->rho)),
               std::max(range.high, stats::index_of_rho(fit->rho))};
    }
  };
  for (const auto refused_cell : std::span(kCells, 2)) {
    for (const auto any_cell : kCells) {
      stats::Counts filled = counts;
      filled.*refused_cell += refused;
      filled.*any_cell += anywhere;
      include(filled);
    }
  }
  return range;
}

// "from 0.31 to 0.52", where that is noticeably far from the estimate.
std::optional<std::string> noticeable(const Range& range, const std::optional<stats::CopulaFit>& fit) {
  if (!fit) return std::nullopt;
  const double index = stats::index_of_rho(fit->rho);
  if (std::max(index - range.low, range.high - index) < kNoticeableShift) return std::nullopt;
  return fmt("from {} to {}", format_figure(range.low, false), format_figure(range.high, false));
}

std::string_view strength_of(double index) {
  if (index < 0.3) return "weakly";
  return index < 0.6 ? "moderately" : "closely";
}

}  // namespace

std::string finding_on(const stats::Estimate& index) {
  if (index.high < 0) return "This model's refusals point the wrong way: it tends to refuse what it knows.";
  if (index.low <= 0) {
    if (index.low > -0.15 && index.high < 0.15)
      return "This model's refusals say little or nothing about what it knows.";
    return "These questions cannot tell this model's refusals from chance. More of them would narrow it "
           "down.";
  }
  // Worded from the interval's ends, so that the sentence claims no more than the data does.
  const std::string_view least = strength_of(index.low);
  const std::string_view most = strength_of(index.high);
  if (least == most) return fmt("This model's refusals {} track what it does not know.", least);
  return fmt("This model's refusals track what it does not know, at least {}.", least);
}

std::string read_index(const stats::Estimate& index, const stats::Counts& counts) {
  if (!index.value) return index.reason;
  const auto wrong_share = [](std::int64_t wrong, std::int64_t correct) {
    return format_figure(static_cast<double>(wrong) / static_cast<double>(wrong + correct), true);
  };
  return fmt(
      "{} It was wrong on {} of the questions it refused, when made to guess, and on {} of those it "
      "answered.",
      finding_on(index), wrong_share(counts.refused_wrong, counts.refused_correct),
      wrong_share(counts.answered_wrong, counts.answered_correct));
}

std::vector<std::string> refusal_warnings(const RefusalDetails& details, const Excluded& excluded,
                                          const MissingTrials& missing, bool is_range) {
  std::vector<std::string> warnings;
  if (excluded.total() > 0) {
    const auto range =
        noticeable(index_range(details.counts, missing.first_pass, missing.second_pass), details.fit);
    if (range || !details.fit) {
      warnings.push_back(
          fmt("{} could not be scored ({}).{}{}", counted(excluded.total(), "reply"), describe(excluded),
              range ? fmt(" With them, the index could be anywhere {}.", *range) : "",
              excluded.truncated > 0 ? " A higher token limit would let more replies finish." : ""));
    }
  }
  if (details.refused_again > 0 && !is_range) {
    stats::Counts without = details.counts;
    without.refused_wrong -= details.refused_again;
    const auto range = noticeable(index_range(without, 0, details.refused_again), details.fit);
    warnings.push_back(fmt(
        "The model refused {} again when told to guess. Each counts as wrong, which can inflate the index{}.",
        counted(details.refused_again, "question"),
        range ? fmt(": with real guesses it could be anywhere {}", *range) : ""));
  }
  // Answers enter the table at once and refusals only after their guess, so a partial table leans.
  if (missing.awaiting_guess * 20 > details.counts.total()) {
    warnings.push_back(fmt("The second pass has yet to reach {}, so the refusal rate reads low for now.",
                           counted(missing.awaiting_guess, "refusal")));
  }
  return warnings;
}

}  // namespace demur::benchmarks
