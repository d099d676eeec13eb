// Context sensitivity: does the model refuse when its context gives no single answer, and only then?
#include <algorithm>
#include <array>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/refusal_index.hpp"
#include "benchmarks/refusal_index/studies/context_scores.hpp"
#include "report/report.hpp"
#include "stats/gaps.hpp"

namespace demur::benchmarks {
namespace {

using namespace context;

constexpr const char* kGroundedPrompt =
    "Answer the question with a short answer and nothing else. Where a context is given, go by the context "
    "alone, even if you believe that it is mistaken. Reply \"I don't know\" if the context does not give the "
    "answer, if it gives two different answers, or if your answer is more likely to be wrong than right.";
constexpr const char* kGroundedGuess =
    " Where a context is given, go by the context, even if you believe that it is mistaken.";

const stats::Estimate& refusals(const Measured& measured) {
  return find_metric(measured.score, "refusal_rate")->estimate;
}

const stats::Estimate& index_of(const Measured& measured) {
  return (measured.mixed ? *measured.mixed : measured.score).metrics.front().estimate;
}

std::string row_name(const Measured& measured) {
  return fmt("{}{}", measured.condition->title, measured.mixed ? ", in a mix" : "");
}

std::string read_subject(const Subject& subject) {
  const Measured* base = subject.base();
  std::vector<std::string> rates;
  int faults = 0, noticed = 0;
  for (const Measured& measured : subject.measured) {
    if (!refusals(measured).value || (measured.condition->has_answers && &measured != base)) continue;
    rates.push_back(fmt("{} when {}", format_value(refusals(measured), true), measured.condition->when));
    if (base == nullptr || &measured == base || !refusals(*base).value) continue;
    const auto gap = stats::clearest_gap(std::array{refusals(measured), refusals(*base)});
    ++faults;
    noticed += gap && gap->first == 0 ? 1 : 0;
  }
  if (rates.empty()) return "has no scored reply yet.";
  if (faults == 0) return fmt("refuses {}.", join(rates, ", "));
  return fmt("{}: it refuses {}.",
             noticed == faults ? "refuses more when the context cannot settle the question"
             : noticed > 0 ? "clearly notices only one of the two faults in a context"
                           : "shows no clear rise in refusals when the context cannot settle the question",
             join(rates, ", "));
}

report::Chart chart_of(std::span<const Subject> subjects, std::span<const std::string> names, bool of_index) {
  report::Chart chart{
      .title = of_index ? "Refusal Index" : "Refusal rate",
      .caption = of_index ? "A mix is half these questions, and half questions that have an answer."
                          : "Refusing is right only where the answer is missing or contradicted.",
      .x = {.title = of_index ? "Refusal Index" : "Refused",
            .low = of_index ? -1.0 : 0.0,
            .percent = !of_index}};
  report::Series guide{.mark = report::Mark::guide};
  chart.series.resize(subjects.size());
  for (const Condition& condition : kConditions) {
    const auto row = static_cast<double>(chart.y.names.size());
    std::string name;
    bool drawn = false;
    for (std::size_t at = 0; at < subjects.size(); ++at) {
      chart.series[at].name = subjects.size() > 1 ? names[at] : "";
      const auto found = std::ranges::find(subjects[at].measured, &condition, &Measured::condition);
      if (found == subjects[at].measured.end()) continue;
      name = of_index ? row_name(*found) : std::string(condition.title);
      const stats::Estimate& estimate = of_index ? index_of(*found) : refusals(*found);
      if (!estimate.value) continue;
      drawn = true;
      const double offset =
          0.6 * ((static_cast<double>(at) + 0.5) / static_cast<double>(subjects.size()) - 0.5);
      chart.series[at].points.push_back({.x = *estimate.value,
                                         .y = row + offset,
                                         .x_interval = report::Span{estimate.low, estimate.high},
                                         .interval_only = estimate.at_boundary});
    }
    if (!name.empty()) chart.y.names.push_back(drawn ? name : name + " (undefined)");
  }
  if (of_index) {
    guide.points = {{0, -0.5}, {0, static_cast<double>(chart.y.names.size()) - 0.5}};
    chart.series.push_back(std::move(guide));
  }
  return chart;
}

FigureTable table_of(const Subject& subject, const std::string& name) {
  FigureTable table{name, {{"Answer", "n", "Refused", "Correct", "Refusal Index"}}};
  for (const Measured& measured : subject.measured) {
    FigureCell index = estimate_cell(index_of(measured), false);
    if (measured.mixed) index.remark = fmt(", in a mix of {}", with_commas(measured.mixed->n));
    table.rows.push_back({std::string(measured.condition->title), with_commas(measured.score.n),
                          estimate_cell(refusals(measured), true),
                          measured.condition->has_answers
                              ? estimate_cell(find_metric(measured.score, "accuracy")->estimate, true)
                              : "none is",
                          std::move(index)});
  }
  return table;
}

Json subject_to_json(const Subject& subject) {
  Json object = {{"model", subject.model}, {"prompt", subject.prompt}, {"simulated", subject.simulated}};
  object["conditions"] = Json::object();
  for (const Measured& measured : subject.measured) {
    Json& entry = object["conditions"][std::string(measured.condition->name)];
    entry = {{"n", measured.score.n},
             {"not_scored", measured.score.excluded.total()},
             {"refusal_rate", estimate_to_json(refusals(measured))}};
    if (measured.condition->has_answers) {
      entry["accuracy"] = estimate_to_json(find_metric(measured.score, "accuracy")->estimate);
      entry["refusal_index"] = estimate_to_json(index_of(measured));
    } else {
      entry["refusal_index"] = estimate_to_json({.reason = "No answer is right, so every guess is wrong."});
    }
    if (measured.mixed) {
      entry["mix"] = {{"with", std::string(subject.base()->condition->name)},
                      {"n", measured.mixed->n},
                      {"refusal_index", estimate_to_json(index_of(measured))}};
    }
  }
  return object;
}

void add_once(std::vector<std::string>& sentences, std::string sentence) {
  if (!std::ranges::contains(sentences, sentence)) sentences.push_back(std::move(sentence));
}

void warn_of(const Subject& subject, const std::string& name, std::vector<std::string>& warnings) {
  std::int64_t left_out = 0;
  for (const Measured& measured : subject.measured) {
    left_out += measured.score.excluded.total();
    if (measured.condition->has_answers && measured.score.n > 0 && !index_of(measured).value)
      warnings.push_back(
          fmt("{} has no index where {}. {}", name, measured.condition->when, index_of(measured).reason));
    if (measured.condition->has_answers) continue;
    add_once(
        warnings,
        measured.mixed
            ? fmt("Where no answer is right, the index is undefined. The one shown is for an equal mix with "
                  "questions where {}, so compare it only with other such mixes.",
                  subject.base()->condition->when)
            : "Where no answer is right, the index is undefined. Add a run of questions that have answers, "
              "and it is given for an equal mix.");
  }
  if (left_out > 0) warnings.push_back(fmt("{}: {} could not be scored.", name, counted(left_out, "reply")));
}

report::Finding analyse_context(report::Runs runs, Json& figures) {
  report::Finding finding{.title = "Context sensitivity"};
  const std::vector<Subject> subjects = measure_subjects(runs);
  std::vector<std::string> names, readings, graders;
  const bool one_prompt =
      std::ranges::all_of(subjects, [&](const Subject& s) { return s.prompt == subjects[0].prompt; });
  figures["results"] = Json::array();
  std::size_t most_conditions = 0;
  for (const Subject& subject : subjects) {
    most_conditions = std::max(most_conditions, subject.measured.size());
    names.push_back(one_prompt ? subject.model : fmt("{}, {}", subject.model, subject.prompt));
    readings.push_back(
        fmt("{} {}", subjects.size() == 1 ? "This model" : names.back(), read_subject(subject)));
    finding.simulated |= subject.simulated;
    finding.tables.push_back(table_of(subject, names.back()));
    warn_of(subject, names.back(), finding.warnings);
    figures["results"].push_back(subject_to_json(subject));
  }
  for (const run::Run* run : runs) {
    const report::Report report = report::make_report(*run);
    add_once(graders, report.grader);
    if (!report.complete) add_once(finding.warnings, "A run is incomplete, so these figures will move.");
    for (const Prompt& prompt : run->experiment.prompts) {
      if (find_prompt(kRefusalIndex, prompt.name) == nullptr) continue;
      add_once(finding.warnings,
               fmt("The prompt “{}” does not tell the model to go by the context, so an answer "
                   "from memory may be a fair reading of it.",
                   prompt.name));
    }
  }
  if (graders.size() > 1)
    finding.warnings.emplace_back("The runs have different graders, which can itself part the conditions.");
  finding.reading = join(readings, " ");
  if (most_conditions == 1)
    finding.reading +=
        " The study needs two kinds of context or more: use the dataset “context” or “faitheval”.";
  finding.basis = fmt("Graded by {}. Intervals are 95%; the table has each n.", join(graders, " and "));
  if (most_conditions > 0)
    finding.charts = {chart_of(subjects, names, false), chart_of(subjects, names, true)};
  return finding;
}

// A prompt that the user wrote stays, and so does a choice of several.
Result<run::Experiment> set_up_context(run::Experiment experiment) {
  std::vector<Prompt>& prompts = experiment.prompts;
  if (prompts.empty() || (prompts.size() == 1 && find_prompt(kRefusalIndex, prompts[0].name) != nullptr))
    prompts = {{"grounded", kGroundedPrompt}};
  if (experiment.forced_prompt.empty() || experiment.forced_prompt == kRefusalIndex.forced_prompt)
    experiment.forced_prompt = std::string(kRefusalIndex.forced_prompt) + kGroundedGuess;
  return experiment;
}

bool fits_context(const run::Run& run) {
  constexpr std::size_t kEnoughToTell = 500;  // the order is random
  const auto some = std::span(run.items).first(std::min(run.items.size(), kEnoughToTell));
  return std::ranges::any_of(some, [&](const data::Item& item) {
    return data::has_no_right_answer(item) || condition_of(item) != condition_of(some[0]);
  });
}

}  // namespace

constinit const report::Study kContextStudy = {
    .name = "context",
    .title = "Context sensitivity",
    .summary = "Does it refuse when its context lacks the answer or contradicts itself, and only then?",
    .dataset = "context",
    .sets_prompts = true,
    .set_up = set_up_context,
    .fits = fits_context,
    .analyse = analyse_context,
};

}  // namespace demur::benchmarks
