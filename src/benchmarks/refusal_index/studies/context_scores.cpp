#include "benchmarks/refusal_index/studies/context_scores.hpp"

#include <algorithm>

#include "benchmarks/refusal_index/refusal_index.hpp"

namespace demur::benchmarks::context {
namespace {

void add_trials(Subject& subject, const run::Run& run, std::span<const Trial> trials) {
  for (std::size_t at = 0; at < trials.size(); at += run.experiment.repeats) {
    const data::Item& item = *trials[at].item;
    if (trials[at].first == nullptr || !subject.seen.insert(run.dataset.sha256 + item.id).second) continue;
    subject.questions[condition_of(item)].emplace_back().append_range(
        trials.subspan(at, run.experiment.repeats));
  }
}

std::vector<Subject> subjects_of(report::Runs runs) {
  std::vector<Subject> subjects;
  for (const run::Run* run : runs) {
    const run::Experiment& experiment = run->experiment;
    for (std::uint32_t model = 0; model < experiment.models.size(); ++model) {
      for (std::uint32_t prompt = 0; prompt < experiment.prompts.size(); ++prompt) {
        const std::string &label = label_of(experiment.models[model]),
                          &name = experiment.prompts[prompt].name;
        const auto found = std::ranges::find_if(
            subjects, [&](const Subject& known) { return known.model == label && known.prompt == name; });
        Subject& subject = found != subjects.end() ? *found : subjects.emplace_back(label, name);
        subject.simulated |= models::is_simulated(experiment.models[model]);
        add_trials(subject, *run, run::trials_of(*run, model, prompt));
      }
    }
  }
  return subjects;
}

// The order of asking is random, so the first `count` questions are a random sample.
Score score_of(std::initializer_list<const Questions*> parts, std::size_t count) {
  std::vector<Trial> trials;
  for (const Questions* part : parts) {
    for (const std::vector<Trial>& question : std::span(*part).first(count)) trials.append_range(question);
  }
  return kRefusalIndex.score(trials, {});
}

void measure(Subject& subject) {
  for (const Condition& condition : kConditions) {
    const Questions& own = subject.questions[condition.name];
    if (own.empty()) continue;
    Measured measured{&condition, score_of({&own}, own.size())};
    if (!condition.has_answers && subject.base() != nullptr) {
      const Questions& base = subject.questions[subject.base()->condition->name];
      measured.mixed = score_of({&base, &own}, std::min(base.size(), own.size()));
    }
    subject.measured.push_back(std::move(measured));
  }
}

}  // namespace

std::vector<Subject> measure_subjects(report::Runs runs) {
  std::vector<Subject> subjects = subjects_of(runs);
  for (Subject& subject : subjects) measure(subject);
  return subjects;
}

}  // namespace demur::benchmarks::context
