// Both variances come from the infinitesimal jackknife, the closed form of a bootstrap to first order.
#include "stats/repeats.hpp"

#include <algorithm>
#include <cmath>

#include "stats/normal.hpp"

namespace demur::stats {
namespace {

// The fewest that kept coverage at 95% in simulation, with 30 questions and much alike replies.
constexpr double kPriorQuestions = 2;

// How far one more reply in each cell moves the metric.
Cells influence(const Cells& counts, const CellMetric& metric) {
  Cells slopes{};
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] == 0) continue;
    const double step = 1e-3 * counts[cell];
    Cells more = counts;
    Cells fewer = counts;
    more[cell] += step;
    fewer[cell] -= step;
    slopes[cell] = (metric(more) - metric(fewer)) / (2 * step);
  }
  return slopes;
}

// The design effect of the table as a whole: Rao and Scott's mean over its degrees of freedom.
double mean_design_effect(const QuestionSummary& summary) {
  double sum = 0;
  int filled = 0;
  for (std::size_t cell = 0; cell < summary.counts.size(); ++cell) {
    if (summary.counts[cell] == 0) continue;
    ++filled;
    sum += summary.products[cell][cell] / summary.counts[cell] -
           total_of(summary.products[cell]) / total_of(summary.counts);
  }
  return filled > 1 ? std::max(1.0, sum / (filled - 1)) : summary.most_replies;
}

// Student's t over the normal quantile, at 97.5%, by its series in 1 / degrees.
double student_ratio(double degrees) {
  const double square = kZ95 * kZ95;
  return 1 + (square + 1) / (4 * degrees) +
         (5 * square * square + 16 * square + 3) / (96 * degrees * degrees);
}

}  // namespace

QuestionSummary summarize_questions(std::span<const Counts> questions) {
  QuestionSummary summary;
  for (const Counts& question : questions) {
    const Cells cells = cells_of(question);
    if (total_of(cells) > 0) ++summary.questions;
    summary.most_replies = std::max(summary.most_replies, total_of(cells));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      summary.counts[row] += cells[row];
      for (std::size_t column = 0; column < cells.size(); ++column)
        summary.products[row][column] += cells[row] * cells[column];
    }
  }
  return summary;
}

double design_effect(const QuestionSummary& summary, const CellMetric& metric) {
  // Where the replies cannot show how alike they are, count each question once.
  if (summary.most_replies == 1 || summary.questions < 5) return summary.most_replies;
  const Cells slopes = influence(summary.counts, metric);
  // A rare cell shows its stray replies long before the first question that lands in it again and
  // again. So each cell gains prior questions, whose replies clump as the whole table's do.
  const double clump = mean_design_effect(summary);
  double by_reply = 0;
  double by_question = 0;
  for (std::size_t row = 0; row < slopes.size(); ++row) {
    const double square = slopes[row] * slopes[row];
    by_reply += (summary.counts[row] + kPriorQuestions * clump) * square;
    by_question += kPriorQuestions * clump * clump * square;
    for (std::size_t column = 0; column < slopes.size(); ++column)
      by_question += summary.products[row][column] * slopes[row] * slopes[column];
  }
  if (!(by_reply > 0)) return summary.most_replies;

  // The variance is itself estimated from the questions, which calls for n − 1 and Student's t.
  const double degrees = summary.questions - 1;
  const double allowance = summary.questions / degrees * std::pow(student_ratio(degrees), 2);
  return std::min(summary.most_replies, std::max(1.0, by_question / by_reply * allowance));
}

}  // namespace demur::stats
