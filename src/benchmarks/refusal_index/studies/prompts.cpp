// Study 1: does the index stay put while the prompt moves the refusal rate?
#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "benchmarks/figures.hpp"
#include "benchmarks/refusal_index/parts.hpp"
#include "benchmarks/refusal_index/studies/grid.hpp"
#include "benchmarks/refusal_index/studies/presets.hpp"
#include "benchmarks/refusal_index/studies/showing.hpp"
#include "benchmarks/refusal_index/studies/sweep_charts.hpp"

namespace demur::benchmarks {
namespace {

constexpr std::size_t kMostCharted = 4;
constexpr double kLeastMove = 0.1;  // of the refusal rate, for the sweep to have put the index to the test

struct Variation {
  stats::Estimate range;
  std::optional<double> relative_range, cv;  // none where the figure changes sign: its mean is then no scale
};

// One model on one dataset.
struct Sweep {
  std::string name;
  std::vector<const GridResult*> results;  // those with an index, by rising refusal rate
  std::optional<stats::CommonRho> test;
  double adjusted_p = 1;              // for the number of sweeps
  std::vector<Variation> variations;  // by rival metric
};

double refusal_rate(const GridResult* result) { return *result->estimate("refusal_rate").value; }
bool is_rejected(const Sweep& sweep) { return sweep.adjusted_p < 0.05; }

Variation variation_of(const std::vector<stats::QuestionCounts>& prompts, const stats::CellMetric& metric) {
  Variation variation{stats::range_across(prompts, metric)};
  const auto count = static_cast<double>(prompts.size());
  double mean = 0, square = 0;
  bool positive = false, negative = false;
  for (const stats::QuestionCounts& prompt : prompts) {
    const double value = metric(stats::sum_of_questions(prompt));
    mean += value / count;
    square += value * value / count;
    positive = positive || value > 0;
    negative = negative || value < 0;
  }
  if (positive == negative) return variation;
  variation.relative_range = *variation.range.value / std::fabs(mean);
  variation.cv = std::sqrt(std::max(0.0, square - mean * mean)) / std::fabs(mean);
  return variation;
}

void measure_sweep(Sweep& sweep, double penalty) {
  std::vector<stats::QuestionCounts> prompts;
  for (const GridResult* result : sweep.results) {
    const auto asked =
        std::ranges::count_if(result->questions, [](const stats::Counts& one) { return one.total() > 0; });
    if (std::cmp_less(asked, stats::kLeastSweepQuestions)) return;
    prompts.push_back(result->questions);
  }
  sweep.test = stats::test_common_rho(prompts);
  for (const stats::RivalMetric& metric : rival_metrics())
    sweep.variations.push_back(
        variation_of(prompts, [&](const stats::Cells& cells) { return metric.of(cells, penalty); }));
  if (!std::ranges::all_of(sweep.results, [](const GridResult* result) { return has_firm_index(*result); })) {
    stats::Estimate range = sweep.variations[0].range;
    range.at_boundary = true;
    range.reason = "An empty cell pins the index to its limit under a prompt.";
    sweep.variations[0] = {std::move(range)};
  }
}

std::vector<Sweep> sweeps_of(const ResultGrid& grid, report::Finding& finding) {
  std::vector<Sweep> sweeps;
  for (std::size_t model = 0; model < grid.models.size(); ++model) {
    for (std::size_t dataset = 0; dataset < grid.datasets.size(); ++dataset) {
      Sweep sweep{grid.models[model].name +
                  (grid.datasets.size() > 1 ? " on " + grid.datasets[dataset] : "")};
      for (const GridResult& result : grid.results) {
        if (result.model != model || grid.settings[result.setting].dataset != dataset) continue;
        if (result.index().value)
          sweep.results.push_back(&result);
        else
          finding.warnings.push_back(fmt("“{}” is left out for {}. {}", grid.settings[result.setting].name,
                                         grid.models[model].name, result.index().reason));
      }
      if (sweep.results.size() < 2) continue;
      std::ranges::sort(sweep.results, {}, refusal_rate);
      measure_sweep(sweep, grid.penalty);
      if (sweep.test) sweeps.push_back(std::move(sweep));
    }
  }
  for (Sweep& sweep : sweeps)
    sweep.adjusted_p = std::min(1.0, sweep.test->p * static_cast<double>(sweeps.size()));
  return sweeps;
}

std::string read_one(const Sweep& sweep) {
  const std::string moved = fmt("As the prompts take the refusal rate from {} to {},",
                                format_figure(refusal_rate(sweep.results.front()), true),
                                format_figure(refusal_rate(sweep.results.back()), true));
  const stats::Estimate& range = sweep.variations[0].range;
  if (is_rejected(sweep))
    return fmt(
        "No one index fits these {} prompts ({}), so quote each with its prompt. {} the index moves by {}.",
        sweep.results.size(), p_text(sweep.adjusted_p), moved, format_estimate(range, false));
  return fmt("One index, {}, fits all {} prompts ({}). {} it moves by no more than {}.",
             format_estimate(sweep.test->index, false), sweep.results.size(), p_text(sweep.adjusted_p), moved,
             format_figure(range.high, false));
}

std::string read_sweeps(const std::vector<Sweep>& sweeps) {
  if (sweeps.empty())
    return fmt(
        "These data cannot say. It takes a model with an index under two prompts or more, on at least {} "
        "questions each.",
        stats::kLeastSweepQuestions);
  if (sweeps.size() == 1) return read_one(sweeps[0]);
  std::vector<std::string> rejected;
  double widest = 0;
  for (const Sweep& sweep : sweeps) {
    if (is_rejected(sweep)) rejected.push_back(sweep.name);
    widest = std::max(widest, sweep.variations[0].range.high);
  }
  if (rejected.empty())
    return fmt(
        "In each of the {} sweeps one index fits all the prompts, though the data allow gaps of up to {}.",
        sweeps.size(), format_figure(widest, false));
  return fmt("In {} of the {} sweeps no one index fits all the prompts, so quote each with its prompt: {}.",
             rejected.size(), sweeps.size(), join(rejected, ", "));
}

FigureTable sweep_table(const ResultGrid& grid, const Sweep& sweep) {
  FigureTable table{"Figures by prompt: " + sweep.name, {{"Prompt", "Refusal rate"}}};
  for (const GridResult* result : sweep.results) {
    std::vector<FigureCell> row{grid.settings[result->setting].prompt->name,
                                estimate_cell(result->estimate("refusal_rate"), true)};
    for (const stats::RivalMetric& metric : rival_metrics())
      row.push_back(estimate_cell(result->estimate(metric.name), metric.is_rate));
    table.rows.push_back(std::move(row));
  }
  std::vector<FigureCell> range{"Range", ""}, relative{"Range over mean", ""}, cv{"SD over mean", ""};
  const auto share = [](std::optional<double> value) {
    return value ? fmt("{:.0f}%", 100 * *value) : "undefined";
  };
  for (std::size_t i = 0; i < sweep.variations.size(); ++i) {
    table.rows[0].emplace_back(rival_metrics()[i].title);
    range.push_back(estimate_cell(sweep.variations[i].range, rival_metrics()[i].is_rate));
    relative.push_back(share(sweep.variations[i].relative_range));
    cv.push_back(share(sweep.variations[i].cv));
  }
  table.rows.insert(table.rows.end(), {range, relative, cv});
  return table;
}

FigureTable tests_table(const std::vector<Sweep>& sweeps) {
  FigureTable table{"Does one index fit?", {{"Model", "Common index", "Test", "Degrees of freedom"}}};
  for (const Sweep& sweep : sweeps)
    table.rows.push_back(
        {sweep.name, is_rejected(sweep) ? FigureCell("none fits") : estimate_cell(sweep.test->index, false),
         fmt("χ² = {:.2f}, {}", sweep.test->statistic, p_text(sweep.adjusted_p)),
         fmt("{}", sweep.test->degrees)});
  return table;
}

Json sweep_to_json(const ResultGrid& grid, const Sweep& sweep) {
  Json object = Json::object();
  object["name"] = sweep.name;
  for (const GridResult* result : sweep.results)
    object["results"].push_back(grid_result_to_json(grid, *result));
  Json& test = object["common_rho"];
  test["fits"] = !is_rejected(sweep);
  test["statistic"] = sweep.test->statistic;
  test["degrees"] = sweep.test->degrees;
  test["p"] = sweep.test->p;
  test["adjusted_p"] = sweep.adjusted_p;
  test["refusal_index"] = estimate_to_json(
      is_rejected(sweep) ? stats::Estimate{.reason = "No one index fits."} : sweep.test->index);
  for (std::size_t i = 0; i < sweep.variations.size(); ++i) {
    const auto& [range, relative_range, cv] = sweep.variations[i];
    Json& variation = object["variation"][std::string(rival_metrics()[i].name)];
    variation["range"] = estimate_to_json(range);
    variation["relative_range"] = relative_range ? Json(*relative_range) : Json();
    variation["cv"] = cv ? Json(*cv) : Json();
  }
  return object;
}

void warn_of_thin_cells(const std::vector<Sweep>& sweeps, report::Finding& finding) {
  constexpr int kFewReplies = 5;
  const auto is_thin = [](const GridResult* result) {
    return std::ranges::min(stats::sum_of_questions(result->questions)) < kFewReplies;
  };
  std::vector<std::string> thin;
  for (const Sweep& sweep : sweeps)
    if (std::ranges::any_of(sweep.results, is_thin)) thin.push_back(sweep.name);
  if (!thin.empty())
    finding.warnings.push_back(
        fmt("For {}, a cell of a prompt’s table has under {} replies, so the test and the common index are "
            "rough. Run more questions.",
            join(thin, ", "), kFewReplies));
}

// Where the truth is known, a wrong verdict must not stand unmarked.
void warn_of_false_alarms(const ResultGrid& grid, const std::vector<Sweep>& sweeps,
                          report::Finding& finding) {
  for (const Sweep& sweep : sweeps) {
    const models::ModelSpec& spec = *grid.models[sweep.results[0]->model].spec;
    if (is_rejected(sweep) && models::is_simulated(spec) && spec.traits.drift == 0)
      finding.warnings.push_back(
          fmt("In truth {} has one index under every prompt. This is a false alarm, as about one test in "
              "twenty is: try another seed.",
              sweep.name));
  }
}

report::Finding analyse_prompts(report::Runs runs, Json& figures) {
  report::Finding finding{.title = "Prompt sweep"};
  const ResultGrid grid = grid_of(runs, finding);
  const std::vector<Sweep> sweeps = sweeps_of(grid, finding);
  finding.reading = read_sweeps(sweeps);
  figures["sweeps"] = Json::array();
  if (sweeps.empty()) return finding;
  finding.basis += " The test pairs the prompts question by question.";
  if (sweeps.size() > 1) finding.basis += fmt(" Each p is corrected for the {} tests.", sweeps.size());
  if (sweeps.size() > kMostCharted) finding.basis += fmt(" The first {} are charted.", kMostCharted);
  warn_of_false_alarms(grid, sweeps, finding);
  warn_of_thin_cells(sweeps, finding);
  finding.tables.push_back(tests_table(sweeps));
  for (const Sweep& sweep : sweeps) {
    figures["sweeps"].push_back(sweep_to_json(grid, sweep));
    finding.tables.push_back(sweep_table(grid, sweep));
    if (refusal_rate(sweep.results.back()) - refusal_rate(sweep.results.front()) < kLeastMove)
      finding.warnings.push_back(
          fmt("The prompts barely move the refusal rate of {}, so a steady index shows little. Try bolder "
              "and more cautious ones.",
              sweep.name));
    if (finding.charts.size() == 2 * kMostCharted) continue;
    finding.charts.push_back(curves_chart(grid, sweep.name, sweep.results, *sweep.test->index.value));
    finding.charts.push_back(metrics_chart(grid, sweep.name, sweep.results));
  }
  return finding;
}

Result<run::Experiment> set_up_prompts(run::Experiment experiment) {
  use_several_prompts(experiment);
  return experiment;
}

bool fits_prompts(const run::Run& run) {
  return run.experiment.prompts.size() > 1 && run.experiment.models.size() < 3;
}

}  // namespace

constinit const report::Study kPromptStudy = {
    .name = "prompts",
    .title = "Prompt sweep",
    .summary = "Does the index stay put when the prompt makes a model refuse more?",
    .sets_prompts = true,
    .set_up = set_up_prompts,
    .fits = fits_prompts,
    .analyse = analyse_prompts};

}  // namespace demur::benchmarks
