#include "report/study.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "report/correction/corrected.hpp"
#include "report/grading.hpp"

namespace demur::report {
namespace {

std::string first_caution(Runs runs) {
  for (const run::Run* run : runs) {
    for (std::uint32_t model = 0; model < run->experiment.models.size(); ++model) {
      for (std::uint32_t prompt = 0; prompt < run->experiment.prompts.size(); ++prompt) {
        const Grading grading = grading_of(*run, model, run::trials_of(*run, model, prompt));
        if (!grading.reliable()) return caution_of(grading);
      }
    }
  }
  return "";
}

}  // namespace

std::vector<const Study*> all_studies() {
  std::vector<const Study*> studies;
  for (const benchmarks::Benchmark* benchmark : benchmarks::all_benchmarks())
    studies.append_range(benchmark->studies);
  return studies;
}

const Study* find_study(std::string_view name) {
  const auto studies = all_studies();
  const auto found = std::ranges::find(studies, name, &Study::name);
  return found == studies.end() ? nullptr : *found;
}

const benchmarks::Benchmark& benchmark_of(const Study& study) {
  return **std::ranges::find_if(benchmarks::all_benchmarks(), [&](const benchmarks::Benchmark* benchmark) {
    return std::ranges::contains(benchmark->studies, &study);
  });
}

Result<> check_for_study(const Study& study, const run::Experiment& experiment) {
  const benchmarks::Benchmark& own = benchmark_of(study);
  if (experiment.benchmark == own.name) return {};
  return fail("", fmt("the studies are the {}’s, and this is {}", own.title, benchmark_of(experiment).title),
              fmt("Use one whose benchmark is \"{}\".", own.name));
}

Result<run::Experiment> set_up_study(const Study& study, run::Experiment experiment) {
  return caught([&] {
    or_throw(check_for_study(study, experiment));
    return or_throw(run::resolve_experiment(or_throw(study.set_up(std::move(experiment)))));
  });
}

Finding conduct_study(const Study& study, Runs runs, Json& whole) {
  whole = Json::object();
  whole["study"] = std::string(study.name);
  Finding finding = study.analyse(runs, whole);
  if (const std::string caution = first_caution(runs); !caution.empty())
    finding.reading = fmt("{} As graded: {}", caution, finding.reading);
  if (std::ranges::any_of(runs, [](const run::Run* run) { return !run->sample.empty(); }))
    finding.warnings.push_back(uncorrected_warning("A study takes the replies"));
  whole["simulated"] = finding.simulated;
  whole["reading"] = finding.reading;
  whole["basis"] = finding.basis;
  whole["warnings"] = finding.warnings;
  return finding;
}

std::string describe_design(const run::Experiment& experiment) {
  const bool simulated = std::ranges::all_of(experiment.models, models::is_simulated);
  return fmt("{} under {}{}", counted(std::ssize(experiment.models), simulated ? "simulated model" : "model"),
             experiment.prompts.size() == 1 ? fmt("the prompt “{}”", experiment.prompts[0].name)
                                            : counted(std::ssize(experiment.prompts), "prompt"),
             experiment.repeats > 1 ? fmt(", {} times a question", experiment.repeats) : "");
}

}  // namespace demur::report
