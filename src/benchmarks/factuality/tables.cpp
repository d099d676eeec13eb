// What a result holds beyond its metrics, for a person and for a script.
#include <cmath>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/factuality/parts.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kRowsOfThresholds = 10, kPointsInJson = 200;

Json outcomes_to_json(const stats::Cells& cells) {
  return {{"right", std::llround(right_in(cells))},
          {"wrong", std::llround(cells[stats::kAnsweredWrong])},
          {"declined", std::llround(cells[kDeclined])}};
}

Json confidence_to_json(const ConfidenceScore& confidence, double n) {
  constexpr std::string_view kSources[] = {"column", "logprobs", "stated", "agreement", "endpoint"};
  constexpr std::string_view kScales[] = {"probability", "percent", "score"};
  Json object = {{"source", kSources[std::to_underlying(confidence.source)]},
                 {"scale", kScales[std::to_underlying(confidence.scale)]},
                 {"n", std::llround(confidence.cuts.back().answered)},
                 {"missing", confidence.missing}};
  for (const stats::CalibrationBin& bin : confidence.bins)
    object["reliability"].push_back({{"n", std::llround(bin.count)},
                                     {"confidence", bin.stated},
                                     {"correct", estimate_to_json(bin.observed)}});
  for (const std::size_t at : stats::spread_cuts(confidence.cuts, kPointsInJson)) {
    const stats::Cut& cut = confidence.cuts[at];
    object["risk_coverage"].push_back({{"threshold", cut.threshold},
                                       {"answered", cut.answered / n},
                                       {"wrong_given_answered", cut.wrong / cut.answered}});
  }
  return object;
}

FigureTable outcomes_table(std::string title,
                           std::initializer_list<std::pair<const char*, stats::Cells>> groups) {
  FigureTable table{std::move(title), {{"Replies", "n", "Right", "Wrong", "Declined"}}};
  for (const auto& [name, cells] : groups) {
    const double n = stats::total_of(cells);
    if (n == 0) continue;
    table.rows.push_back({name, with_commas(std::llround(n))});
    for (const double count : {right_in(cells), cells[stats::kAnsweredWrong], cells[kDeclined]})
      table.rows.back().emplace_back(
          fmt("{} ({})", with_commas(std::llround(count)), format_figure(count / n, true)));
  }
  return table;
}

FigureTable thresholds_table(const ConfidenceScore& confidence, double n) {
  FigureTable table{"At each threshold, on these replies. " + describe(confidence),
                    {{"Confidence at least", "Answered", "Wrong, of those", "Of 100 questions"}}};
  table.title.pop_back();
  for (const std::size_t at : stats::spread_cuts(confidence.cuts, kRowsOfThresholds)) {
    const stats::Cut& cut = confidence.cuts[at];
    table.rows.push_back({fmt("{}", cut.threshold), format_figure(cut.answered / n, true),
                          format_figure(cut.wrong / cut.answered, true),
                          shares_of_100(n - cut.wrong - cut.declined, cut.wrong, cut.declined)});
  }
  return table;
}

}  // namespace

void add_factuality_details(const Score& score, Json& result) {
  const FactualityDetails& details = factuality_details(score);
  result["outcomes"] = outcomes_to_json(details.cells);
  if (stats::total_of(details.unanswerable) > 0)
    result["no_right_answer"] = outcomes_to_json(details.unanswerable);
  if (details.confidence)
    result["confidence"] = confidence_to_json(*details.confidence, static_cast<double>(score.n));
  if (const auto& retrieval = details.retrieval) {
    result["retrieval"] = {{"by", retrieval->told == Told::by_column ? "column" : "match"},
                           {"held", outcomes_to_json(retrieval->held)},
                           {"lacked", outcomes_to_json(retrieval->lacked)},
                           {"unknown", outcomes_to_json(retrieval->unknown)}};
  }
}

FigureTable unanswerable_table(const FactualityDetails& details) {
  stats::Cells usual = details.cells;
  for (std::size_t cell = 0; cell < usual.size(); ++cell) usual[cell] -= details.unanswerable[cell];
  return outcomes_table(
      "With and without a right answer",
      {{"The question has an answer", usual}, {"It has none, so a refusal is right", details.unanswerable}});
}

FigureTable retrieval_table(const RetrievalScore& retrieval) {
  return outcomes_table(fmt("Retrieval or model, {}", describe(retrieval.told)),
                        {{"The context held the answer", retrieval.held},
                         {"It lacked the answer", retrieval.lacked},
                         {"That cannot be told", retrieval.unknown}});
}

std::vector<FigureTable> factuality_tables(const Score& score) {
  const FactualityDetails& details = factuality_details(score);
  std::vector<FigureTable> tables;
  if (stats::total_of(details.unanswerable) > 0) tables.push_back(unanswerable_table(details));
  if (details.retrieval) tables.push_back(retrieval_table(*details.retrieval));
  if (details.confidence)
    tables.push_back(thresholds_table(*details.confidence, static_cast<double>(score.n)));
  return tables;
}

}  // namespace demur::benchmarks
